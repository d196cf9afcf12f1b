package woff2

// A stream reads the format's types. Past its end it gives zeros, and says so.
//
// https://www.w3.org/TR/WOFF2/#DataTypes
type stream struct {
	data    []byte
	overrun bool
}

func (s *stream) bytes(n int) []byte {
	if n < 0 || n > len(s.data) {
		s.overrun = true
		s.data = nil
		return nil
	}
	taken := s.data[:n:n]
	s.data = s.data[n:]
	return taken
}

func (s *stream) unsigned(size int) (n int) {
	for _, b := range s.bytes(size) {
		n = n<<8 | int(b)
	}
	return n
}

func (s *stream) uint8() int  { return s.unsigned(1) }
func (s *stream) uint16() int { return s.unsigned(2) }
func (s *stream) uint32() int { return s.unsigned(4) }
func (s *stream) int16() int  { return int(int16(s.uint16())) }

// base128 reads a UIntBase128. One of five bytes is beyond any limit, and counts as an overrun.
func (s *stream) base128() (n int) {
	for range 4 {
		b := s.uint8()
		n = n<<7 | b&0x7F
		if b < 0x80 {
			return n
		}
	}
	s.overrun = true
	return 0
}

// short reads a 255UInt16.
func (s *stream) short() int {
	const lowestCode = 253
	switch code := s.uint8(); code {
	case lowestCode:
		return s.uint16()
	case 254:
		return s.uint8() + 2*lowestCode
	case 255:
		return s.uint8() + lowestCode
	default:
		return code
	}
}
