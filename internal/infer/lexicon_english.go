package infer

import "github.com/toolcrib/toolcrib/index"

// A verbGroup lists verbs of one class and effect, by how readily they are nouns.
// A phrasal verb is written as one word: setup is also "set up".
type verbGroup struct {
	effect                        index.Effect
	class                         Class
	verbs, alsoNouns, mostlyNouns string
}

func englishVerbs() []verbGroup {
	return []verbGroup{
		{read, ClassGet,
			`get read fetch retrieve show describe obtain inspect explain tell give provide peek see reveal recall consult
			introspect whoami gather collect learn expose echo`,
			"view display return preview print dump",
			"tail output report sample blame access"},
		{read, ClassList, "list enumerate browse ls", "", ""},
		{read, ClassSearch,
			"search find lookup look locate discover explore grep seek geocode geolocate autocomplete traverse scrape",
			"query filter scan crawl", "match research map glob"},
		{read, ClassCheck,
			"check verify validate diagnose detect examine investigate troubleshoot exists await observe",
			"lint ping probe wait poll", "audit monitor trace"},
		{read, ClassCompute,
			`calculate calc compute analyze analyse compare summarize summarise suggest recommend predict identify determine
			classify extract parse decode encode decrypt translate infer solve assess simplify multiply subtract divide
			differentiate factorize tokenize transcribe interpret recognize recognise understand think ask visualize
			visualise correlate rerank quantify approximate derive advise breakdown`,
			"count estimate forecast measure aggregate diff", "rank sum answer"},

		{write, ClassCreate,
			`create add insert append prepend upload save write register allocate instantiate initialize initialise init
			scaffold install reinstall ingest enqueue enroll enrol mkdir memorize remember persist attach reserve recreate
			populate inject establish`,
			"store put import copy clone fork duplicate mint provision setup spinup signup bootstrap",
			"book schedule record log draft seed place issue file index backup order bookmark new queue"},
		{write, ClassUpdate,
			`update edit modify alter adjust amend revise rename configure reconfigure upsert replace rewrite customize
			customise reorder rearrange resize reschedule reassign increment decrement increase decrease refactor downgrade
			mutate assign unassign redact`,
			"set patch toggle switch mark fix repair scale rotate extend upgrade",
			"change tag label flag rate"},
		{write, ClassSend,
			"send submit publish notify resend respond announce retweet repost unpublish emit",
			"post share forward broadcast dispatch push invite reply upvote downvote",
			"comment email message tweet react vote like dial"},
		{write, ClassMove, "move migrate relocate synchronize synchronise mv cp", "sync", "transfer"},
		{write, ClassStart,
			"enable activate reactivate redeploy restart reboot relaunch unpause reopen rerun spawn unsuspend turnon kickoff",
			"deploy launch retry resume continue boot", "trigger"},
		{write, ClassStop,
			"disable deactivate suspend disconnect halt interrupt turnoff logout signout quit",
			"stop pause close finish exit", "end complete"},
		{write, ClassOther,
			`approve reject accept deny dismiss acknowledge subscribe restore recover undo redo apply bind associate
			disassociate dissociate detach promote demote escalate authorize pay buy sell withdraw redeem renew donate
			finalize finalise rebase reindex rebuild regenerate invalidate hide snooze postpone freeze swipe hover navigate
			paste manipulate deprecate protect delegate distribute emulate enforce unlink follow agree
			impersonate whitelist blacklist allowlist blocklist reimburse settle fulfill fulfil liquidate moderate
			reconcile remediate isolate deduplicate train retrain finetune onboard offboard prioritize prioritise`,
			`merge checkout stash pin lock ban mute archive grant decline confirm join leave mount kick click press fill tap touch
			drag scroll cordon drain taint reload squash cherrypick quarantine
			transition rollout failover checkin rsvp`,
			`commit stage star link block purchase charge refund deposit trade swap stake bid claim sign type release
			highlight annotate fund bridge ship expire`},

		{destructive, ClassDelete,
			`delete remove destroy erase purge wipe truncate prune uninstall expunge forget discard evict obliterate del rm
			rmdir deprovision deregister unregister undeploy decommission teardown unset`,
			"drop clear flush cleanup", "trash clean burn pop empty"},
		{destructive, ClassUpdate, "overwrite revert", "reset rollback", ""},
		{destructive, ClassStop, "cancel revoke terminate kill abort", "shutdown", "void"},

		{unknown, ClassRun, "execute exec invoke perform evaluate eval", "run call", "process test"},
		{unknown, ClassCreate, "generate make compose produce render compile synthesize", "build draw export download take", "plot capture"},
		{unknown, ClassCompute, "convert transform optimize optimise compress encrypt combine simulate", "sort split", "format"},
		{unknown, ClassStart, "begin initiate connect reconnect authenticate signin", "start open login", ""},
		{unknown, ClassOther, "manage resolve operate interact prepare", "handle load pull refresh watch play select", "control request review track plan"},
	}
}

// lastingVerbs are evidence even in a late sentence or under a reading name. Others, such as add and remove,
// are there more often about the tool's output: "Removes adverts from the page".
const lastingVerbs = `save write store persist update modify delete overwrite mark upload publish deploy install
	purge destroy erase wipe rename revoke terminate kill restart activate deactivate archive charge import`

// agentNouns name a tool by what it does.
const agentNouns = `get: getter fetcher retriever viewer inspector
read: reader
list: lister
search: searcher finder explorer locator scraper
check: checker validator verifier detector tester linter
calculate: calculator estimator counter
analyze: analyzer analyser analysis predictor summarizer extractor parser classifier translator evaluator recommender advisor
suggest: suggester forecaster comparator
generate: generator
convert: converter formatter optimizer
create: creator
write: writer
update: updater editor setter
upload: uploader
install: installer
send: sender notifier publisher
launch: launcher
delete: deleter remover
`
