package vfs

import "github.com/loopsim/loopsim/internal/node/footprint"

// The things that calls touch are files, names in folders, and the numbers of descriptors.
type entryName struct {
	folder *File
	name   string
}

// OfFile returns the footprint of a call that follows a path, and uses the file at its end.
func (f *Files) OfFile(name string, use footprint.Use) footprint.Footprint {
	marks, at := f.trail(name, true)
	if at.file != nil {
		marks = append(marks, footprint.Mark{Thing: at.file, Use: use})
	}
	return marks
}

// OfName returns the footprint of a call that makes, moves or removes a name.
func (f *Files) OfName(name string) footprint.Footprint {
	marks, at := f.trail(name, false)
	if at.file != nil && at.file.IsFolder {
		marks = append(marks, footprint.Mark{Thing: at.file, Use: footprint.Looks}) // it may have to be empty
	} else if at.file != nil {
		marks = append(marks, footprint.Mark{Thing: at.file, Use: footprint.Amends}) // its number of links
	}
	return append(marks, ofEntry(at, footprint.Changes)...)
}

// OfOpen returns the footprint of [Files.Open].
func (f *Files) OfOpen(name string, flags int) footprint.Footprint {
	marks, at := f.trail(name, true)
	switch {
	case at.file != nil && flags&openTruncate != 0:
		return append(marks, footprint.Mark{Thing: at.file, Use: footprint.Amends})
	case at.file != nil || flags&openCreate == 0 || at.folders == nil:
		return marks
	case flags&openExclusive != 0:
		return append(marks, ofEntry(at, footprint.Changes)...)
	}
	// Two calls that would each create the file open the same one, whichever is first.
	return append(marks[:len(marks)-1], ofEntry(at, footprint.Amends)...)
}

// OfDescriptor returns the footprint of a call that uses a descriptor in one way, and its file in another.
func (f *Files) OfDescriptor(fd int, own, file footprint.Use) footprint.Footprint {
	marks := footprint.Footprint{{Thing: fd, Use: own}}
	if d := f.descriptors[fd]; d != nil {
		marks = append(marks, footprint.Mark{Thing: d.file, Use: file})
	}
	return marks
}

// OfClose returns the footprint of [Files.Close].
func OfClose(fd int) footprint.Footprint {
	return footprint.Footprint{{Thing: fd, Use: footprint.Changes}}
}

func ofEntry(at place, use footprint.Use) footprint.Footprint {
	if at.folders == nil {
		return nil
	}
	return footprint.Footprint{
		{Thing: entryName{at.folder(), at.name}, Use: use},
		{Thing: at.folder(), Use: footprint.Amends},
	}
}

// trail returns the names that a walk looks up, and where it ends, if it gets there.
func (f *Files) trail(name string, follow bool) (marks footprint.Footprint, at place) {
	f.lookedUp = func(folder *File, name string) {
		marks = append(marks, footprint.Mark{Thing: entryName{folder, name}, Use: footprint.Looks})
	}
	at, _ = f.walk(name, follow) // a call that fails depends on the names up to there
	f.lookedUp = nil
	return marks, at
}
