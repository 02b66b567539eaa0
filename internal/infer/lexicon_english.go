package infer

import "github.com/toolcrib/toolcrib/index"

// A verbGroup lists verbs of one class and effect. Those in nouns are as often nouns, so their place must show them to be verbs.
type verbGroup struct {
	effect       index.Effect
	class        Class
	verbs, nouns string
}

func englishVerbs() []verbGroup {
	const read, write, destructive, depends = index.EffectRead, index.EffectWrite, index.EffectDestructive, index.EffectUnknown
	return []verbGroup{
		{read, ClassGet, "get read fetch retrieve show describe obtain inspect explain tell give provide peek see reveal recall consult introspect whoami cat",
			"view display return preview print tail head dump output report"},
		{read, ClassList, "list enumerate browse ls", ""},
		{read, ClassSearch, "search find lookup look locate discover explore grep seek geocode geolocate autocomplete traverse scrape",
			"query filter match select scan crawl research"},
		{read, ClassCheck, "check verify validate diagnose detect examine investigate troubleshoot exists await",
			"lint audit ping probe monitor wait poll trace"},
		{read, ClassCompute, "calculate calc compute analyze analyse compare summarize summarise suggest recommend predict identify determine " +
			"classify extract parse decode encode decrypt translate infer solve simulate assess simplify multiply subtract divide " +
			"differentiate tokenize transcribe interpret recognize recognise understand think ask help visualize visualise correlate",
			"count estimate forecast measure aggregate diff rank sum answer guide"},

		{write, ClassCreate, "create add insert append prepend upload save write register provision allocate instantiate initialize initialise " +
			"init scaffold install ingest enqueue enroll enrol mkdir memorize remember persist attach reserve duplicate",
			"store put import copy clone fork book schedule record log draft seed mint place issue file index backup snapshot order bookmark new"},
		{write, ClassUpdate, "update edit modify alter adjust amend revise rename configure reconfigure upsert replace rewrite customize customise " +
			"reorder rearrange resize reschedule reassign increment decrement increase decrease refactor upgrade downgrade mutate assign unassign",
			"set change patch toggle switch mark fix repair scale rotate extend tag label flag rate"},
		{write, ClassSend, "send submit publish notify invite resend reply respond announce retweet repost unpublish emit",
			"post share forward broadcast dispatch comment email message tweet push react vote upvote downvote like"},
		{write, ClassMove, "move migrate relocate synchronize synchronise mv", "transfer sync"},
		{write, ClassStart, "enable activate reactivate deploy redeploy restart reboot relaunch resume unpause reopen rerun spawn unsuspend",
			"launch trigger retry boot"},
		{write, ClassStop, "disable deactivate suspend disconnect halt interrupt", "stop pause close end finish complete logout"},
		{write, ClassOther, "approve reject accept deny dismiss acknowledge subscribe unsubscribe unfollow unlike unpin unstar unlink unlock " +
			"unblock unban unmute unhide unarchive unmark unflag unshare unwatch untag unassociate unbind unmount unstage unstake undelete " +
			"restore recover undo redo apply bind associate disassociate dissociate detach promote demote escalate authorize " +
			"pay buy sell withdraw redeem renew donate finalize finalise rebase reindex rebuild regenerate reload invalidate " +
			"hide snooze freeze unfreeze drag tap swipe hover scroll navigate paste manipulate",
			"merge commit checkout stash stage pin star follow link lock block ban mute archive grant decline confirm join leave mount kick " +
				"purchase charge refund deposit trade swap stake bid claim sign click press fill type release cordon uncordon drain taint"},

		{destructive, ClassDelete, "delete remove destroy erase purge wipe truncate prune uninstall expunge forget discard evict obliterate " +
			"del rm rmdir deprovision deregister unregister undeploy decommission teardown unset", "drop clear trash flush clean cleanup burn"},
		{destructive, ClassUpdate, "overwrite revert", "reset rollback"},
		{destructive, ClassStop, "cancel revoke terminate kill abort", "shutdown void"},

		{depends, ClassRun, "execute exec invoke perform evaluate eval", "run call process test"},
		{depends, ClassCreate, "generate make compose produce render compile synthesize", "build draw plot capture export download"},
		{depends, ClassCompute, "convert transform optimize optimise compress encrypt combine", "format sort split"},
		{depends, ClassStart, "begin initiate connect authenticate", "start open login"},
		{depends, ClassOther, "manage resolve operate interact", "handle control load pull refresh request review watch track play"},
	}
}
