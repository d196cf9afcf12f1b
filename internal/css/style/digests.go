package style

// A digest stands for some values, where it is enough to know whether they are the same as others. What is counted
// must not depend on which styles the engine happens to share, so it compares these and not addresses.
type digest uint64

func (d digest) and(other digest) digest {
	d = (d ^ other + 1) * 0x9e3779b97f4a7c15
	return d ^ d>>29
}

func (d digest) with(text string) digest {
	for _, c := range []byte(text) {
		d = (d ^ digest(c)) * 1099511628211
	}
	return d.and(digest(len(text)))
}

func digestOf(name, value string) digest { return digest(1).with(name).with(value) }

// A cache stands for one of Chromium's. It has the digests of what that would hold.
type cache map[digest]bool

// remember adds a digest, and reports whether it was there.
func (c *cache) remember(d digest) bool {
	const capacity = 1 << 15
	if (*c)[d] {
		return true
	}
	if *c == nil || len(*c) == capacity {
		*c = cache{}
	}
	(*c)[d] = true
	return false
}

// isIndependent reports whether Chromium can copy an inherited property to a child without styling that again,
// since no other value depends on it.
func isIndependent(longhand string) bool {
	switch longhand {
	case "border-collapse", "caption-side", "empty-cells", "list-style-position", "pointer-events", "text-transform",
		"visibility":
		return true
	}
	return false
}

// bequest returns the digests of what children inherit.
func (c *Computed) bequest() (dependent, independent digest) {
	h := c.heritage
	if !h.isDigested {
		h.isDigested = true
		for name, text := range h.texts {
			if isIndependent(name) {
				h.independent += digestOf(name, text)
			} else {
				h.dependent += digestOf(name, text)
			}
		}
	}
	return h.dependent, h.independent + c.digest
}
