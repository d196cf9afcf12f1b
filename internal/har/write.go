package har

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"unicode/utf8"
)

// NewContent returns the content that holds a body: as text if it is UTF-8, and otherwise in base64.
func NewContent(mimeType string, body []byte) Content {
	content := Content{Size: int64(len(body)), MIMEType: mimeType, Text: new(string(body))}
	if !utf8.Valid(body) {
		content.Text = new(base64.StdEncoding.EncodeToString(body))
		content.Encoding = "base64"
	}
	return content
}

// Write writes a log as a HAR 1.2 file.
func Write(w io.Writer, log Log) error {
	log.Version = "1.2"
	log.Entries = append([]Entry{}, log.Entries...)
	for i := range log.Entries {
		request, response := &log.Entries[i].Request, &log.Entries[i].Response
		// Viewers refuse null in place of a list.
		for _, list := range []*[]Pair{&request.Headers, &request.Query, &response.Headers} {
			*list = append([]Pair{}, *list...)
		}
		request.Cookies = append([]Cookie{}, request.Cookies...)
		response.Cookies = append([]Cookie{}, response.Cookies...)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]Log{"log": log})
}
