# Models and coding agents. None is used unless it is named here.
# `loop schema agents` describes every key.

# agents:                 # `loop init --agent NAME` adds one, and proves its login
#   claude: { kind: claude, env: [CLAUDE_CODE_OAUTH_TOKEN] }   # env: the only variables passed on
#   mine: { kind: command, command: [my-agent, --quiet] }      # brief on stdin, answer on stdout
# order: [claude, mine]   # who stands in when one is out

# models:                 # `loop init --model PROVIDER` adds one, with its roles and the built-in agent
#   main: { provider: anthropic, model: claude-sonnet-4-5 }
# roles: { planner: main, research: main }   # also observer, condenser, verifier, browser, messaging
# search: { provider: searxng, base_url: "http://127.0.0.1:8888" }

# remote: { address: "127.0.0.1:7233", executors: [browser] }   # a Temporal server, for `loop worker`
