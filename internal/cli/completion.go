package cli

import (
	"github.com/spf13/cobra"

	"github.com/idlint/idlint/internal/config/policy"
)

// The command `completion` is cobra's own. These functions supply its words.

// complete says how the values of a flag, which cmd must have, are completed.
func complete(cmd *cobra.Command, flag string, words cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, words); err != nil {
		panic(err)
	}
}

// completeRules offers the names of rules and analyzers.
func completeRules(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return policy.RuleAndAnalyzerNames(), cobra.ShellCompDirectiveNoFileComp
}

// completeServices offers the services of the policy that the flags select.
func (a *app) completeServices(f *runFlags) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		pol, err := a.session(f).Policy(nil)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		return serviceNames(pol), cobra.ShellCompDirectiveNoFileComp
	}
}
