package web

import (
	"github.com/loopsim/loopsim/internal/css/style"
	"github.com/loopsim/loopsim/internal/js/idl"
	"github.com/loopsim/loopsim/internal/js/webidl"
)

// https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function
func (r *Realm) registerProperty(a call) any {
	definition := r.ToIDL(a.Arg(0), idl.Named("PropertyDefinition"))
	view := r.window.View
	r.Check(view.Styles.Register(definition.Get("name").String(), style.Registration{
		Syntax:   definition.Get("syntax").String(),
		Initial:  webidl.OrEmpty(definition.Get("initialValue")),
		Inherits: definition.Get("inherits").Bool(),
	}))
	view.SheetsChanged(r.global.Document.Node)
	return webidl.Undefined
}
