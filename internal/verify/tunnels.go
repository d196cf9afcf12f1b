package verify

import (
	"bufio"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"io"
	"math/big"
	"net"
	"net/http"
	"sync"
	"time"
)

// tunnels is a listener for the connections that Chrome asks its proxy for, for https: and for WebSockets.
// Each leads back to the server, whatever host it names.
type tunnels struct {
	ctx     context.Context
	address net.Addr
	opened  chan net.Conn
	config  *tls.Config
}

func newTunnels(ctx context.Context, address net.Addr) *tunnels {
	certificate := sync.OnceValues(selfSigned)
	return &tunnels{ctx, address, make(chan net.Conn), &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return certificate() },
	}}
}

func selfSigned() (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}

// open answers a CONNECT request.
func (t *tunnels) open(w http.ResponseWriter) {
	const tlsHandshake = 0x16
	raw, buffer, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	context.AfterFunc(t.ctx, func() { _ = raw.Close() })
	_, _ = io.WriteString(raw, "HTTP/1.1 200 OK\r\n\r\n")
	reader := bufio.NewReader(io.MultiReader(io.LimitReader(buffer, int64(buffer.Reader.Buffered())), raw))
	var connection net.Conn = peeked{raw, reader}
	if first, err := reader.Peek(1); err == nil && first[0] == tlsHandshake {
		connection = tls.Server(connection, t.config)
	}
	select {
	case t.opened <- connection:
	case <-t.ctx.Done():
	}
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case connection := <-t.opened:
		return connection, nil
	case <-t.ctx.Done():
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error   { return nil }
func (t *tunnels) Addr() net.Addr { return t.address }

// A peeked connection still gives the bytes that were looked at.
type peeked struct {
	net.Conn

	reader io.Reader
}

func (p peeked) Read(b []byte) (int, error) { return p.reader.Read(b) }
