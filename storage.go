package loopsim

// Storage is what a page finds stored when it starts, such as a user's session. The zero value is nothing.
// A run never changes it.
type Storage struct {
	// State is the JSON that Playwright's storageState saves: cookies, localStorage and IndexedDB.
	// The other fields are stored after it.
	State []byte
	// Origin is the site in State that the page stands for, such as "https://app.example".
	// It is needed only if State has several, and not exactly one of them is on localhost.
	Origin string

	// Cookies are each written as in a Set-Cookie header or a Cookie header: "id=7; HttpOnly" or "id=7; theme=dark".
	Cookies []string
	// Local and Session are items of localStorage and sessionStorage.
	Local, Session map[string]string
}
