package store

// ScanQuery asks for one page of the records whose keys begin with Prefix.
type ScanQuery struct {
	// Prefix may be empty. It has only letters and colons.
	Prefix string
	// Cursor is empty for the first page, and then the Next of the page before.
	Cursor string
	// Limit is about how many records to look at.
	Limit int
}

// Page is part of a scan. It may be empty even if it is not the last.
type Page struct {
	Records []KeyedRecord
	// Next is empty on the last page.
	Next string
}

// KeyedRecord is a record and its key.
type KeyedRecord struct {
	Key string
	Record
}
