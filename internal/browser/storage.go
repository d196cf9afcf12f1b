package browser

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/loopsim/loopsim/internal/js/web"
	"github.com/loopsim/loopsim/internal/web/cookies"
	"github.com/loopsim/loopsim/internal/web/fetch"
	"github.com/loopsim/loopsim/internal/web/seed"
	"github.com/loopsim/loopsim/internal/web/storage"
)

// plantStorage has the page at an address find its cookies, localStorage and sessionStorage. Call done once it has
// loaded, so that a later document keeps what this one has changed.
func (t *Tab) plantStorage(address string) (done func() error, err error) {
	origin := fetch.OriginOf(address)
	shed, err := seed.Seed(t.settings.Page.Storage).Plant(origin, web.Epoch)
	if err != nil {
		return nil, err
	}
	for _, c := range shed.Cookies.List(cookies.ForRequest(address), web.Epoch.Add(time.Second)) {
		cookie := object{
			"url": address, "name": c.Name, "value": c.Value, "path": c.Path,
			"secure": c.Secure, "httpOnly": c.HTTPOnly,
		}
		if !c.HostOnly {
			cookie["domain"] = c.Domain
		}
		if err := t.send("Network.setCookie", cookie); err != nil {
			return nil, err
		}
	}
	shelf, err := shed.Shelf(origin)
	if err != nil {
		return nil, err
	}
	const plant = `if (self === top && origin === %s) {
		for (const [key, text] of %s) localStorage.setItem(key, text);
		for (const [key, text] of %s) sessionStorage.setItem(key, text);
	}`
	source := fmt.Sprintf(plant, literal(origin), literal(items(&shelf.Local)), literal(items(&shelf.Session)))
	var script struct{ Identifier string }
	err = t.call("Page.addScriptToEvaluateOnNewDocument", object{"source": source}, &script)
	return func() error {
		return t.send("Page.removeScriptToEvaluateOnNewDocument", object{"identifier": script.Identifier})
	}, err
}

func items(area *storage.Area) [][2]string {
	pairs := [][2]string{}
	for _, key := range area.Keys() {
		text, _ := area.Get(key)
		pairs = append(pairs, [2]string{key, text})
	}
	return pairs
}

// literal writes plain data as JavaScript.
func literal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
