package index_test

import (
	"testing"

	"github.com/toolcrib/toolcrib/index"
)

var ledger = []string{
	"add_note: Add a note to an account.", "list_account_notes: List the notes of an account.",
	"split_entry: Split an entry in two.", "merge_entries: Merge entries into one.",
	"get_activity: Get one activity.", "list_activities: List activities.", "create_issue: Create an issue.",
	"generate_chart: Generate a chart from figures.", "send_mail: Send an email.", "list_users: List users.",
}

func TestWhatAQueryAsksFor(t *testing.T) {
	surface := mustOpen(t, buildPets(t, nil, ledger...)).Unrestricted()
	for _, c := range []struct {
		query, first string
		isGood       bool
	}{
		{"notes", "list_account_notes", true},
		{"undo the split of the entry", "merge_entries", false},
		{"split the entry", "split_entry", true},
		{"get an activity", "get_activity", true},
		{"delete an activity", "", false},
		{"create an activity", "", false},
		{"create a chart from figures", "generate_chart", true},
		{"create an issue", "create_issue", true},
		{"create a zendex issue", "create_issue", false},
		{"create an issue in Zendex", "create_issue", false},
	} {
		answer, err := surface.Search(c.query, index.SearchOptions{})
		if err != nil || len(answer.Results) == 0 {
			t.Fatalf("%q: %+v, %v", c.query, answer, err)
		}
		if first := answer.Results[0].Name(); c.first != "" && first != c.first || (answer.Fit == index.FitGood) != c.isGood {
			t.Errorf("%q finds %s, with a fit that is %s", c.query, first, answer.Fit)
		}
	}
}

func TestAnUnknownDomainIsNamed(t *testing.T) {
	surface := mustOpen(t, buildPets(t, nil, ledger...)).Unrestricted()
	for domain, want := range map[string]string{"billing": "billing", "users": ""} {
		answer, err := surface.Search("send mail today", index.SearchOptions{Domain: domain})
		if err != nil || len(answer.Results) > 0 || answer.UnknownDomain != want {
			t.Errorf("%s: %+v, %v", domain, answer, err)
		}
	}
}
