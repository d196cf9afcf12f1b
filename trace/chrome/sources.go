package chrome

import "github.com/loopsim/loopsim/trace"

// sources describes places in scripts, by their original names if those are known.
type sources struct {
	original func(*trace.Site) *trace.Site // may be nil
	ids      map[string]int                // by URL. DevTools tells functions apart by script, name and line.
}

func (s *sources) find(site *trace.Site) *trace.Site {
	if s.original == nil {
		return site
	}
	return s.original(site)
}

// callFrame describes a site for an event of the timeline, where lines and columns count from 1.
func (s *sources) callFrame(site *trace.Site) object {
	if site == nil {
		return object{}
	}
	site = s.find(site)
	return object{
		"url":          site.URL,
		"functionName": site.Function,
		"lineNumber":   site.Line,
		"columnNumber": site.Column,
		"scriptId":     "0",
	}
}

func (s *sources) stack(site *trace.Site) []object {
	if site == nil {
		return []object{}
	}
	return []object{s.callFrame(site)}
}

// function describes a definition for a profile, where lines and columns count from 0.
func (s *sources) function(site *trace.Site) object {
	site = s.find(site)
	if s.ids[site.URL] == 0 {
		s.ids[site.URL] = len(s.ids) + 1
	}
	return object{
		"codeType":     "JS",
		"url":          site.URL,
		"functionName": site.Function,
		"lineNumber":   site.Line - 1,
		"columnNumber": site.Column - 1,
		"scriptId":     s.ids[site.URL],
	}
}
