package tokencount

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/internal/tokencount/internal/claude"
)

// claudeModel is what the bill for one of Anthropic's models depends on.
type claudeModel struct {
	name   Model
	family string
	// version is ten times the model's, so that 4.5 is 45.
	version int
	// overhead is Anthropic's documented cost of having tools, with tool_choice auto, as of 2026-08.
	overhead int
	// confirmed says that the count has been compared with recorded bills.
	confirmed bool
}

// claudeModels holds those whose overhead is documented, newest first. Claude stands for the first.
var claudeModels = []claudeModel{
	{"claude-opus-5", "opus", 50, 286, true},
	{"claude-sonnet-5", "sonnet", 50, 354, false},
	{"claude-opus-4-8", "opus", 48, 290, false},
	{"claude-opus-4-7", "opus", 47, 675, false},
	{"claude-opus-4-6", "opus", 46, 497, true},
	{"claude-sonnet-4-6", "sonnet", 46, 497, true},
	{"claude-opus-4-5", "opus", 45, 496, true},
	{"claude-sonnet-4-5", "sonnet", 45, 496, true},
	{"claude-haiku-4-5", "haiku", 45, 496, true},
	{"claude-opus-4-1", "opus", 41, 313, true},
	{"claude-opus-4-0", "opus", 40, 313, true},
	{"claude-sonnet-4-0", "sonnet", 40, 313, true},
	{"claude-3-5-haiku-latest", "haiku", 35, 264, false},
}

// The oldest version that has each of the two tokenizers.
const (
	firstWithV3  = 30
	firstWithV47 = 47
)

func (c *claudeModel) tokenizer() *claude.Tokenizer {
	if c.version >= firstWithV47 {
		return claude.V47()
	}
	return claude.V3()
}

// claudeName matches claude-opus-4-5-20251101 and claude-3-5-haiku-latest. Its groups are the family if that comes
// first, the major and minor version, and the family if it comes last.
var claudeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^claude(?:-([a-z]+))?-(\d\d?)(?:[-.](\d))?(?:-([a-z]+))??(?:[-@]\d{8}|-latest)?$`)
})

// parsedClaudeNames holds the *claudeModel of each name that has been asked about, since every count asks.
var parsedClaudeNames sync.Map

// claude returns nil for a model that is not Anthropic's.
func (m Model) claude() *claudeModel {
	if !strings.HasPrefix(string(m), string(Claude)) {
		return nil
	}
	if m == Claude {
		return &claudeModels[0]
	}
	if known, found := parsedClaudeNames.Load(m); found {
		return known.(*claudeModel)
	}
	parsed := parseClaudeName(m)
	if parsed != nil {
		parsedClaudeNames.Store(m, parsed)
	}
	return parsed
}

// parseClaudeName gives a model that is not listed the overhead of its nearest relative with the same tokenizer.
func parseClaudeName(name Model) *claudeModel {
	groups := claudeName().FindStringSubmatch(string(name))
	if groups == nil || (groups[1] == "") == (groups[4] == "") {
		return nil
	}
	major, _ := strconv.Atoi(groups[2])
	minor, _ := strconv.Atoi(groups[3])
	model := &claudeModel{name: name, family: groups[1] + groups[4], version: 10*major + minor}
	if model.version < firstWithV3 {
		return nil
	}
	var nearest *claudeModel
	for i := range claudeModels {
		listed := &claudeModels[i]
		if listed.family == model.family && listed.version == model.version {
			return listed
		}
		sharesTokenizer := listed.version >= firstWithV47 == (model.version >= firstWithV47)
		if sharesTokenizer && (nearest == nil || model.distanceTo(listed) < model.distanceTo(nearest)) {
			nearest = listed
		}
	}
	model.overhead = nearest.overhead
	return model
}

// distanceTo is least for the same family, and then for the nearest version.
func (c *claudeModel) distanceTo(other *claudeModel) int {
	const otherFamily = 1000
	distance := max(c.version-other.version, other.version-c.version)
	if c.family != other.family {
		distance += otherFamily
	}
	return distance
}
