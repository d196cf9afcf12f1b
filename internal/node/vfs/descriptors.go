package vfs

import (
	"bytes"
	"errors"

	"github.com/loopsim/loopsim/internal/web/fetch"
)

// firstDescriptor is about where a script's descriptors start, after those that Node opens for itself.
const firstDescriptor = 17

// AtPosition is the offset of a read or a write that uses the descriptor's own position, and moves it.
const AtPosition = -1

var errTooLarge = errors.New("a file would grow past the limit on its size")

// A descriptor is an open file, with a position of its own.
type descriptor struct {
	file     *File
	flags    int
	position int
}

// Open opens a file, and returns the lowest number that is free. The mode is for a file that it creates.
func (f *Files) Open(name string, flags, mode int) (int, error) {
	file, err := f.open(name, flags, mode)
	if err != nil {
		return 0, err
	}
	if f.descriptors == nil {
		f.descriptors = map[int]*descriptor{}
	}
	f.lowestFree = max(f.lowestFree, firstDescriptor)
	for f.descriptors[f.lowestFree] != nil {
		f.lowestFree++
	}
	f.descriptors[f.lowestFree] = &descriptor{file: file, flags: flags}
	return f.lowestFree, nil
}

func (f *Files) open(name string, flags, mode int) (*File, error) {
	creates := flags&openCreate != 0
	exclusive := creates && flags&openExclusive != 0
	writes := flags&openAccess != openReadOnly || flags&openTruncate != 0
	if creates {
		f.provideTemporary(name)
	}
	at, err := f.walk(name, !exclusive && flags&openNoFollow == 0)
	switch {
	case creates && at.slash:
		return nil, errIsFolder
	case err != nil:
		return nil, err
	case at.file == nil && creates:
		return f.create(at, false, mode), nil
	case at.file == nil:
		return nil, errNoEntry
	case exclusive:
		return nil, errExists
	case flags&openFolder != 0 && !at.file.IsFolder:
		return nil, errNotFolder
	case at.file.target != "":
		return nil, errLoop
	case at.file.IsFolder && (writes || creates):
		return nil, errIsFolder
	}
	if writes {
		f.need(at.file, mayWrite, name)
	}
	if flags&openAccess != openWriteOnly {
		f.need(at.file, mayRead, name)
	}
	if flags&openTruncate != 0 {
		at.file.Data = nil
		at.file.unread = false
		f.touch(at.file)
	}
	return at.file, f.fetch(at.file)
}

// Close frees a descriptor.
func (f *Files) Close(fd int) error {
	if f.descriptors[fd] == nil {
		return errDescriptor
	}
	delete(f.descriptors, fd)
	f.lowestFree = min(f.lowestFree, fd)
	return nil
}

// Opened returns the file of a descriptor.
func (f *Files) Opened(fd int) (*File, error) {
	if f.descriptors[fd] == nil {
		return nil, errDescriptor
	}
	return f.descriptors[fd].file, nil
}

// Read returns up to a number of bytes from an offset.
func (f *Files) Read(fd, length, offset int) ([]byte, error) {
	d := f.descriptors[fd]
	switch {
	case d == nil || d.flags&openAccess == openWriteOnly:
		return nil, errDescriptor
	case d.file.IsFolder:
		return nil, errIsFolder
	}
	start := offset
	if offset < 0 {
		start = d.position
	}
	data := d.file.Data[min(start, len(d.file.Data)):]
	data = data[:min(length, len(data))]
	if offset < 0 {
		d.position += len(data)
	}
	return bytes.Clone(data), nil
}

// Write writes at an offset. As on Linux, a file that was opened to append ignores that.
func (f *Files) Write(fd int, data []byte, offset int) error {
	d := f.descriptors[fd]
	if d == nil || d.flags&openAccess == openReadOnly {
		return errDescriptor
	}
	if len(data) == 0 {
		return nil
	}
	start := offset
	if d.flags&openAppend != 0 {
		start = len(d.file.Data)
	} else if offset < 0 {
		start = d.position
	}
	if err := f.resize(d.file, max(len(d.file.Data), start+len(data))); err != nil {
		return err
	}
	copy(d.file.Data[start:], data)
	if offset < 0 {
		d.position = start + len(data)
	}
	return nil
}

// Truncate cuts a file to a length, or fills it up with zeros.
func (f *Files) Truncate(fd, length int) error {
	d := f.descriptors[fd]
	switch {
	case d == nil:
		return errDescriptor
	case d.flags&openAccess == openReadOnly:
		return errInvalid
	}
	return f.resize(d.file, length)
}

func (f *Files) resize(file *File, length int) error {
	if length > fetch.MaxFileSize {
		return errTooLarge
	}
	if missing := length - len(file.Data); missing > 0 {
		f.growth += missing
		file.Data = append(file.Data, make([]byte, missing)...)
	}
	file.Data = file.Data[:length]
	f.touch(file)
	return nil
}

// SizeOf returns the length of an open file, or 0.
func (f *Files) SizeOf(fd int) int {
	if d := f.descriptors[fd]; d != nil {
		return len(d.file.Data)
	}
	return 0
}
