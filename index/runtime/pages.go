package runtime

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

const (
	// DefaultResultTokens is the most of one result that a [Toolbox] gives a model, unless it or the route sets a
	// limit.
	DefaultResultTokens = 25_000
	// ReadResultName is the tool that gives the rest of a result that was cut.
	ReadResultName = "read_result"

	// imageTokens is about the most that the providers charge for an image, which they scale down.
	imageTokens = 1600
	// noticeTokens is kept free for the line that says that a result was cut, and leastPageTokens for the page itself.
	noticeTokens    = 70
	leastPageTokens = 30

	// The runtime keeps the cut results of all its sessions up to these limits, and drops the oldest first.
	mostKeptBytes = 16 << 20
	keptFor       = time.Hour
)

// ReadResultTool returns the definition of read_result.
func ReadResultTool() index.Tool {
	return index.Tool{
		Name: ReadResultName, Description: "Read the next page of a result that was cut.",
		InputSchema: json.RawMessage(`{"type":"object","properties":{"id":{"type":"string"},` +
			`"page":{"type":"integer","minimum":1}},"required":["id","page"]}`),
	}
}

// pages holds the results that were cut. They are not a session's, since a service may resume that for each request.
type pages struct {
	mu    sync.Mutex
	kept  []*cutResult
	bytes int
}

// A cutResult is a reply that is given in pages.
type cutResult struct {
	id string
	// owner is the only caller who may read it.
	owner   string
	made    time.Time
	whole   Reply
	bytes   int
	model   tokencount.Model
	perPage int

	mu sync.Mutex
	// starts holds where each page that has been worked out begins, and then where the last of them ends.
	starts []pageStart
}

type pageStart struct{ offset, image int }

func (p *pages) keep(result *cutResult) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.kept) > 0 && (p.bytes+result.bytes > mostKeptBytes || time.Since(p.kept[0].made) > keptFor) {
		p.bytes -= p.kept[0].bytes
		p.kept[0] = nil
		p.kept = p.kept[1:]
	}
	p.kept = append(p.kept, result)
	p.bytes += result.bytes
}

func (p *pages) find(id, owner string) *cutResult {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.kept, func(kept *cutResult) bool { return kept.id == id && kept.owner == owner })
	if i < 0 || time.Since(p.kept[i].made) > keptFor {
		return nil
	}
	return p.kept[i]
}

func (s *Session) owner() string {
	return fmt.Sprintf("%q %q %q", s.caller.Route, s.caller.Tenant, s.caller.User)
}

// Limit returns a result as a model is to get it, with at most that many tokens. [Session.ReadResult] gives the rest.
func (s *Session) Limit(result *Result, tokens int) Reply {
	reply := replyOf(result)
	forImages := len(reply.Images) * imageTokens
	// No token is shorter than a byte, so most results need no counting.
	if len(reply.Text)+forImages <= tokens {
		return reply
	}
	model := tokencount.Model(s.runtime.Bundle().TokenModel())
	if forImages <= tokens && prefixWithin(model, reply.Text, tokens-forImages) == len(reply.Text) {
		return reply
	}
	cut := &cutResult{
		id: strings.ToLower(rand.Text()[:16]), owner: s.owner(), made: time.Now(), model: model,
		whole: Reply{Text: reply.Text, Images: reply.Images}, bytes: len(reply.Text),
		perPage: max(tokens-noticeTokens, leastPageTokens), starts: []pageStart{{}},
	}
	for _, image := range reply.Images {
		cut.bytes += len(image.Data)
	}
	s.runtime.pages.keep(cut)
	first, _ := cut.page(1)
	first.IsError, first.Result = reply.IsError, result
	return first
}

// ReadResult answers a model's call of read_result.
func (s *Session) ReadResult(arguments json.RawMessage) Reply {
	var wanted struct {
		ID   string      `json:"id"`
		Page json.Number `json:"page"` // Models also send 2.0 and "2".
	}
	err := json.Unmarshal(arguments, &wanted)
	number, _ := wanted.Page.Float64()
	if err != nil || number < 1 {
		return Reply{Text: `Send {"id": ID, "page": NUMBER}, as the result that was cut gave them.`, IsError: true}
	}
	cut := s.runtime.pages.find(wanted.ID, s.owner())
	if cut == nil {
		const gone = "That result is no longer kept. If its tool only reads, call it again and ask for less."
		return Reply{Text: gone, IsError: true}
	}
	page, exists := cut.page(int(min(number, mostKeptBytes)))
	if !exists {
		return Reply{Text: "The result has no such page.", IsError: true}
	}
	return page
}

// page counts from 1. Pages are worked out only as far as they are read.
func (c *cutResult) page(number int) (_ Reply, exists bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := pageStart{len(c.whole.Text), len(c.whole.Images)}
	for len(c.starts) <= number {
		start := c.starts[len(c.starts)-1]
		if start == last {
			return Reply{}, false
		}
		c.starts = append(c.starts, c.endOfPage(start))
	}
	start, end := c.starts[number-1], c.starts[number]
	page := Reply{Text: c.whole.Text[start.offset:end.offset], Images: c.whole.Images[start.image:end.image]}
	if end != last {
		page.IsCut = true
		pages := max(number+1, number*last.offset/max(end.offset, 1)+1)
		page.Text += fmt.Sprintf(
			"\n\n[Cut: this is page %d of about %d. For more, call %s with {\"id\":%q,\"page\":%d}.]",
			number,
			pages,
			ReadResultName,
			c.id,
			number+1,
		)
	}
	return page, true
}

// endOfPage gives images up to half of a page, or all of it once the text has ended. Every page holds something.
func (c *cutResult) endOfPage(start pageStart) pageStart {
	rest := c.whole.Text[start.offset:]
	images := c.perPage / 2 / imageTokens
	if rest == "" {
		images = max(c.perPage/imageTokens, 1)
	}
	images = min(images, len(c.whole.Images)-start.image)
	length := prefixWithin(c.model, rest, c.perPage-images*imageTokens)
	// A page ends with a whole line if one ends near enough.
	if lineEnd := strings.LastIndexByte(rest[:length], '\n') + 1; length < len(rest) && lineEnd > length*9/10 {
		length = lineEnd
	}
	return pageStart{start.offset + length, start.image + images}
}

// prefixWithin returns the length of a start of the text that costs at most that many tokens, and not much less.
// Counting in pieces keeps the work in proportion to the limit, however long the text is.
func prefixWithin(model tokencount.Model, text string, tokens int) int {
	const smallestPiece, largestPiece = 16, 8 << 10
	length := 0
	for piece := largestPiece; length < len(text) && piece >= smallestPiece; {
		end := min(length+piece, len(text))
		for end < len(text) && end > length+piece-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		if cost := model.Text(text[length:end]); cost <= tokens {
			length, tokens = end, tokens-cost
		} else {
			piece /= 2
		}
	}
	return length
}
