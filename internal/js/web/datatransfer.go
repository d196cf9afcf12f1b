package web

import (
	"slices"
	"strconv"

	"github.com/loopsim/loopsim/internal/js/engine"
	"github.com/loopsim/loopsim/internal/js/webidl"
	"github.com/loopsim/loopsim/internal/web/datatransfer"
	"github.com/loopsim/loopsim/tasksources"
)

type dataTransfer = *datatransfer.DataTransfer

// An itemList is the items of a DataTransfer. Its object keeps those of the items and of their files.
type itemList struct {
	data dataTransfer
	seen []*datatransfer.Item // an item's place here names its slots
}

func (*itemList) InterfaceName() string { return "DataTransferItemList" }
func (l *itemList) Keys(value) []string { return indices(len(l.data.Items())) }

func (l *itemList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	items := l.data.Items()
	if key.Index < 0 || key.Index >= len(items) {
		return value{}, 0, false
	}
	return self.Realm().Owner.(*Realm).itemObject(self, items[key.Index]), indexedFlags, true
}

type transferItem struct {
	*datatransfer.Item
	data dataTransfer
}

func (transferItem) InterfaceName() string { return "DataTransferItem" }

func (r *Realm) itemObject(list value, item *datatransfer.Item) value {
	l := r.Native(list).(*itemList)
	if !slices.Contains(l.seen, item) {
		l.seen = append(l.seen, item)
	}
	name := strconv.Itoa(slices.Index(l.seen, item))
	return list.Object().SlotOr(name, func() value { return r.ToJS(transferItem{item, l.data}) })
}

func (r *Realm) fileOfItem(item value) value {
	return item.Object().SlotOr("file", func() value { return r.ToJS(blob{*r.Native(item).(transferItem).File}) })
}

// A fileList is the files of a DataTransfer, whose items are in a slot. That of a file input has no data, since the
// user never picks one.
type fileList struct{ data dataTransfer }

func (fileList) InterfaceName() string { return "FileList" }
func (l fileList) Keys(value) []string { return indices(len(l.files())) }

func (l fileList) files() []*datatransfer.Item {
	if l.data == nil {
		return nil
	}
	return l.data.Files()
}

func (l fileList) Property(self value, key engine.Key) (value, engine.Flags, bool) {
	files := l.files()
	if key.Index < 0 || key.Index >= len(files) {
		return value{}, 0, false
	}
	r := self.Realm().Owner.(*Realm)
	items, _ := self.Object().Slot("items")
	return r.fileOfItem(r.itemObject(items, files[key.Index])), indexedFlags, true
}

// https://html.spec.whatwg.org/multipage/dnd.html#the-datatransfer-interface
func declareDataTransfer(s *webidl.Set) {
	declare(s, "DataTransfer", defineDataTransfer)
	declare(s, "DataTransferItemList", defineItemList)
	declare(s, "DataTransferItem", defineTransferItem)
	declare(s, "FileList", func(c class[fileList]) {
		c.Get("length", func(l fileList) any { return len(l.files()) })
		c.Method("item", func(l fileList, a call) any {
			if file, _, ok := l.Property(a.This, engine.Key{Index: a.Arg(0).Uint()}); ok {
				return file
			}
			return nil
		})
	})
}

func defineDataTransfer(c class[dataTransfer]) {
	c.Constructor(func(call) dataTransfer { return datatransfer.New(datatransfer.ReadWrite) })
	c.Attribute("dropEffect",
		func(d dataTransfer) any { return d.DropEffect },
		func(d dataTransfer, v value) { d.SetDropEffect(v.String()) },
	)
	c.Attribute("effectAllowed",
		func(d dataTransfer) any { return d.EffectAllowed },
		func(d dataTransfer, v value) { d.SetEffectAllowed(v.String()) },
	)
	items := func(d dataTransfer, o *engine.Object) value {
		return o.SlotOr("items", func() value { return c.r.ToJS(&itemList{data: d}) })
	}
	c.Stored("items", func(d dataTransfer, o *engine.Object) any { return items(d, o) }, nil)
	c.Stored("files", func(d dataTransfer, o *engine.Object) any {
		return o.SlotOr("files", func() value {
			files := c.r.ToJS(fileList{d})
			files.Object().SetSlot("items", items(d, o))
			return files
		})
	}, nil)
	c.Get("types", func(d dataTransfer) any { return c.r.ToJS(d.Types()).Freeze() })
	c.Method("getData", func(d dataTransfer, a call) any { return d.GetData(a.Arg(0).String()) })
	c.Action("setData", func(d dataTransfer, a call) { d.SetData(a.Arg(0).String(), a.Arg(1).String()) })
	c.Action("clearData", func(d dataTransfer, a call) {
		if a.Arg(0).IsUndefined() {
			d.ClearStrings()
		} else {
			d.ClearData(a.Arg(0).String())
		}
	})
	// The system draws the image, outside the page.
	c.Action("setDragImage", func(dataTransfer, call) {})
}

func defineItemList(c class[*itemList]) {
	c.Get("length", func(l *itemList) any { return len(l.data.Items()) })
	c.Action("clear", func(l *itemList, _ call) { l.data.Clear() })
	c.Action("remove", func(l *itemList, a call) { c.r.Check(l.data.Remove(a.Arg(0).Uint())) })
	c.Method("add", func(l *itemList, a call) any {
		var item datatransfer.Item
		if file, ok := c.r.Native(a.Arg(0)).(blob); ok {
			item = datatransfer.Item{Type: file.Type, File: &file.Blob}
		} else {
			item = datatransfer.Item{Type: a.Arg(1).String(), Text: a.Arg(0).String()}
		}
		added, err := l.data.Add(item)
		c.r.Check(err)
		if added == nil {
			return nil
		}
		object := c.r.itemObject(a.This, added)
		if added.File != nil {
			object.Object().SetSlot("file", a.Arg(0))
		}
		return object
	})
}

func defineTransferItem(c class[transferItem]) {
	whileListed := func(item transferItem, text string) any {
		if !slices.Contains(item.data.Items(), item.Item) {
			return ""
		}
		return text
	}
	c.Get("type", func(item transferItem) any { return whileListed(item, item.Type) })
	c.Get("kind", func(item transferItem) any {
		if item.File != nil {
			return whileListed(item, "file")
		}
		return whileListed(item, "string")
	})
	c.Method("getAsFile", func(item transferItem, a call) any {
		if item.File == nil || !item.data.CanRead(item.Item) {
			return nil
		}
		return c.r.fileOfItem(a.This)
	})
	c.Action("getAsString", func(item transferItem, a call) {
		if item.File != nil || !item.data.CanRead(item.Item) || a.Arg(0).IsNull() {
			return
		}
		callback := a.Arg(0).Ref()
		c.r.global.QueueTask(tasksources.UserInteraction, "getAsString", func() {
			c.r.invokeOnce("getAsString", callback, item.Text)
		})
	})
}
