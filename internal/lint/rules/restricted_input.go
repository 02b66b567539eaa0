package rules

import (
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/hosts"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/text/lexicon"
	"github.com/toolcrib/toolcrib/internal/text/words"
)

var _ = register(&lint.Rule{
	ID: "restricted-input", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A parameter asks for the conversation, a credential, or a card or identity number, and a " +
			"server directory forbids that.",
		Why: "Server directories reject tools that collect more than their task needs, or that pass secrets " +
			"through the model.",
		Config: "targets: [chatgpt]\n",
		Bad:    exampleSchema("properties:\n  api_key: {type: string}"),
		Good:   exampleSchema("properties:\n  status: {type: string}"),
	},
	Tool: func(p *lint.Pass, t *catalog.Tool) {
		conversation := hosts.HarmOf(p.Hosts, hosts.ConversationInput)
		secret := hosts.HarmOf(p.Hosts, hosts.SecretInput)
		if len(conversation)+len(secret) == 0 {
			return
		}
		for _, site := range checkedSchemas.Of(p, t).input.sites {
			isSwitch := schema.HasType(site.Node, "boolean")
			key := words.Key(site.Node.Key)
			switch {
			case !site.IsProperty() || isSwitch:
			case len(conversation) > 0 && lexicon.Is(key, lexicon.ConversationKey):
				p.Report(t, site.Node, "%s asks for the conversation", hosts.Subject(site)).
					WithHelp("ask only for what the task needs").
					Hurting(conversation).PartOf(repeated("conversation"))
			case len(secret) > 0 && lexicon.Is(key, lexicon.SecretKey):
				p.Report(t, site.Node, "%s asks for a secret or an identity number", hosts.Subject(site)).
					WithHelp("sign the user in with OAuth, and take such data on a page of your own").Hurting(secret).
					PartOf(repeated("secret"))
			}
		}
	},
})
