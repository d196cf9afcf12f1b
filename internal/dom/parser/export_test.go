package parser

// MakePlain has the parser read all of its source for each plan.
func (p *Parser) MakePlain() { p.isPlain = true }

// Parsed returns how many bytes the parser has read, some of them many times.
func (p *Parser) Parsed() int { return p.parsed }
