# Models and coding agents. None is used unless it is named here.
# The package's docs/configuration.md describes every key, and `loop schema agents` prints the schema.

# agents:                 # `loop init --agent NAME` adds one, and tests its login
#   claude: { kind: claude, env: [CLAUDE_CODE_OAUTH_TOKEN] }   # env: the variables that it is given
#   mine: { kind: command, command: [my-agent, --quiet] }      # reads the task on stdin, answers on stdout
# order: [claude, mine]   # a later agent takes over during a usage limit or an outage

# models:                 # `loop init --model PROVIDER` adds one, with its roles and the built-in agent
#   main: { provider: anthropic, model: claude-sonnet-5-5 }
#   meaning: { provider: openai-compatible, model: bge-m3, base_url: "http://127.0.0.1:11434/v1" }
# roles:                  # also observer, condenser, verifier, browser, messaging, chat, vision
#   planner: main
#   research: main
#   embeddings: meaning   # research and memory then search by meaning too, and across languages
#   challenger: claude    # an agent that tries to break work that has passed its checks
# transcription:          # for voice notes: any OpenAI-compatible server
#   { base_url: "https://api.openai.com/v1", model: whisper-1, api_key_env: OPENAI_API_KEY, price_per_minute: 0.006 }
# search: { provider: searxng, base_url: "http://127.0.0.1:8888" }

# remote: { address: "127.0.0.1:7233", executors: [browser] }   # a Temporal server, for `loop worker`
