package node

// Share refuses the one kind of shared memory that threads cannot have in common.
func (p *process) Share(buffer value) {
	if _, growable := buffer.MaxLength(); growable {
		p.notModelled("SharedArrayBuffer", "loopsim does not model the cloning of a growable SharedArrayBuffer")
	}
}
