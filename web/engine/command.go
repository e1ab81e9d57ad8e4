package engine

import "strings"

// command is the command line that gives the same result.
func (s Settings) command(name string, paths []string) []string {
	args := append([]string{name}, paths...)
	flag := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag, value)
			}
		}
	}
	flag("--workload", s.Workload)
	flag("--kube-version", s.KubeVersion)
	flag("--startup", s.Startup)
	flag("--shutdown", s.Shutdown)
	flag("--accepting", s.Accepting)
	flag("--rate", s.Rate)
	flag("--replicas", s.Replicas)
	flag("--node-count", s.NodeCount)
	switch name {
	case "rollout":
		flag("--try", s.tried()...)
		flag("--at", s.events()...)
	case "release":
		flag("--from", s.oldSide())
		if s.oldSide() == "" {
			args = append(args, "--install")
		}
		flag("--with", s.Tool)
		flag("--timeout", s.Timeout)
		flag("--runtime", s.Runtime)
	case "drain":
		args = append(args, "--delete-emptydir-data")
	case "upgrade":
		flag("--provider", s.Provider)
		flag("--max-surge", s.NodeSurge)
		flag("--node-startup", s.NodeStartup)
	}
	return args
}

// shellLine quotes what a shell would act on, since a shared link chooses these words.
func shellLine(args []string) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=_"
	words := []string{"rollcast"}
	for _, arg := range args {
		if arg == "" || strings.Trim(arg, harmless) != "" {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
