package bindings

import "github.com/loopsim/loopsim/dom"

func (r *Realm) createElement(d *dom.Document, name dom.Name) node { return d.CreateElementNS(name) }
func (r *Realm) renderedText(e node) string                        { return e.TextContent() }
