package bolt

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"io"
)

// This file reads bbolt's file format without trusting it. bbolt itself panics
// at a damaged page, and offers no way past one.

const (
	pageHeader  = 16 // the page's number, kind, count of elements and count of further pages
	elementSize = 16
	boltMagic   = 0xED0CDAED

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
)

var native = binary.NativeEndian

// head is what one of the file's first two pages says. Commits write them in turn.
type head struct {
	pageSize       int64
	root, freelist uint64 // page numbers
	pages          uint64 // how many the file has in use
	txid           uint64
}

// readHead returns the zero head unless there is a sound one at offset, and an error if it could not even be read.
func readHead(r io.ReaderAt, offset int64) (head, error) {
	var b [64]byte
	if _, err := r.ReadAt(b[:], offset+pageHeader); err != nil || native.Uint32(b[:]) != boltMagic {
		return head{}, err
	}
	sum := fnv.New64a()
	if sum.Write(b[:56]); sum.Sum64() != native.Uint64(b[56:]) {
		return head{}, nil
	}
	return head{
		pageSize: int64(native.Uint32(b[8:])), root: native.Uint64(b[16:]), freelist: native.Uint64(b[32:]),
		pages: native.Uint64(b[40:]), txid: native.Uint64(b[48:]),
	}, nil
}

func (h head) sound() bool { return h.pageSize > 0 }

// readHeads returns the newest sound head, and the other one.
func readHeads(r io.ReaderAt) (newest, other head) {
	newest, _ = readHead(r, 0)
	if newest.sound() {
		other, _ = readHead(r, newest.pageSize)
	}
	for pageSize := int64(1 << 10); pageSize <= 1<<16 && !newest.sound() && !other.sound(); pageSize *= 2 {
		other, _ = readHead(r, pageSize)
	}
	if other.sound() && (!newest.sound() || other.txid > newest.txid) {
		return other, newest
	}
	return newest, other
}

// pages is a file as one of its heads describes it.
type pages struct {
	file io.ReaderAt
	head
}

// page is a page with the further pages that it runs on into. It is nil if it is damaged.
type page []byte

func (p pages) read(id uint64) page {
	if id < 2 || id >= p.pages {
		return nil
	}
	b := make(page, p.pageSize)
	if _, err := p.file.ReadAt(b, int64(id)*p.pageSize); err != nil || native.Uint64(b) != id {
		return nil
	}
	further := uint64(native.Uint32(b[12:]))
	if id+further >= p.pages {
		return nil
	}
	b = append(b, make([]byte, int64(further)*p.pageSize)...)
	if _, err := p.file.ReadAt(b[p.pageSize:], int64(id+1)*p.pageSize); err != nil {
		return nil
	}
	return b
}

func (p page) is(kind uint16) bool { return len(p) >= pageHeader && native.Uint16(p[8:]) == kind }

func (p page) count() int { return int(native.Uint16(p[10:])) }

// slice returns nil for a part that is not within the page.
func (p page) slice(from, size int64) []byte {
	if from+size > int64(len(p)) {
		return nil
	}
	return p[from : from+size]
}

// element is a leaf's key and data, or a branch's child with the least key that it may hold.
// The key is empty if the element points outside its page.
type element struct {
	key, data []byte
	child     uint64
}

func (p page) elements() []element {
	if !p.is(leafPage) && !p.is(branchPage) {
		return nil
	}
	list := make([]element, p.count())
	for i := range list {
		at := int64(pageHeader + i*elementSize)
		b := p.slice(at, elementSize)
		field := func(n int) int64 { return int64(native.Uint32(b[4*n:])) }
		switch {
		case b == nil:
		case p.is(branchPage):
			list[i] = element{key: p.slice(at+field(0), field(1)), child: native.Uint64(b[8:])}
		default:
			if both := p.slice(at+field(1), field(2)+field(3)); both != nil {
				list[i] = element{key: both[:field(2)], data: both[field(2):]}
			}
		}
	}
	return list
}

func (p page) get(key []byte) []byte {
	for _, e := range p.elements() {
		if string(e.key) == string(key) {
			return e.data
		}
	}
	return nil
}

// bucket finds a bucket in the root page. A small one is inline, and any other has a top page.
func (p page) bucket(name []byte) (top uint64, inline page, ok bool) {
	const bucketHeader = 16
	b := p.get(name)
	if len(b) < bucketHeader {
		return 0, nil, false
	}
	return native.Uint64(b), b[bucketHeader:], true
}

// free returns the numbers of the pages that hold nothing, and of those that hold this list.
func (p pages) free() (ids []uint64, err error) {
	damaged := fmt.Errorf("page %d, the list of free pages, is damaged", p.freelist)
	b := p.read(p.freelist)
	if !b.is(freelistPage) {
		return nil, damaged
	}
	count, list := uint64(b.count()), b[pageHeader:]
	if count == 0xFFFF {
		count, list = native.Uint64(list), list[8:]
	}
	if count > uint64(len(list)/8) {
		return nil, damaged
	}
	for i, last := uint64(0), uint64(1); i < count; i++ {
		id := native.Uint64(list[8*i:])
		if id <= last || id >= p.pages {
			return nil, damaged
		}
		ids, last = append(ids, id), id
	}
	for i := range uint64(int64(len(b)) / p.pageSize) {
		ids = append(ids, p.freelist+i)
	}
	return ids, nil
}
