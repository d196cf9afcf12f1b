package live

import "github.com/loopsim/loopsim/dom"

// NamesOf returns the names under which a list of elements shows one. Some may be empty.
//
// https://dom.spec.whatwg.org/#dom-htmlcollection-nameditem-key
func NamesOf(e *dom.Node) [2]string {
	if e.IsHTML() {
		return [2]string{e.Attr("id"), e.Attr("name")}
	}
	return [2]string{e.Attr("id")}
}

// HasName reports whether a list of elements shows one under a name.
func HasName(e *dom.Node, name string) bool {
	names := NamesOf(e)
	return name != "" && (names[0] == name || names[1] == name)
}

// A directory has the first element of each name. It is made when a list that has not changed is asked twice.
type directory struct {
	isAsked bool
	version uint64 // of the names below the list's root
	first   map[string]*dom.Node
}

// Named returns the first element that has a name, or nil.
func (c *Collection) Named(name string) *dom.Node {
	const shortList = 16
	nodes := c.Nodes()
	changes := listsKey.Of(c.root).attributes
	version := changes["id"] + changes["name"]
	if len(nodes) <= shortList || !c.names.isAsked || c.names.version != version {
		c.names = directory{isAsked: true, version: version}
		return dom.Find(c.All(), func(e *dom.Node) bool { return HasName(e, name) })
	}
	if c.names.first == nil {
		c.watcher.listen([]string{"id", "name"})
		c.names.first = map[string]*dom.Node{}
		for _, e := range nodes {
			for _, name := range NamesOf(e) {
				if name != "" && c.names.first[name] == nil {
					c.names.first[name] = e
				}
			}
		}
	}
	return c.names.first[name]
}
