# What fileloop may do, and its limits. Every key is optional; the values shown are the defaults or examples.
# The package's docs/configuration.md describes every key, and `loop schema policies` prints the schema.

# timezone: Europe/Berlin # yours, for reading and showing times; by default the machine's
# concurrency: 2          # how many attempts may run at once, across all processes
# history: auto           # or manual: you commit state/ yourself
# retries: { max_attempts: 3, max_runs: 30, backoff: 1m }
# timeouts: { action: 30m, check: 10m, challenge: 15m }
# approvals: { expire_after: 72h }

# retention: { artifacts: 30d, kept_work: 90d }      # how long closed work's logs and commits are kept

# executors:
#   research: { enabled: true, timeout: 5m }

# budget: { per_loop_usd: 2, per_day_usd: 10 }        # also per_month_usd
# sandbox: { mode: required, allow_hosts: [] }        # with mode: off, agents have all of your access

# network: { allow_private: [], deny: [] }            # for research and the browser

# recipients:
#   team: { chat_id: -1001234, approval: required }   # or auto: send without asking
# notify:
#   progress: 5m
#   quiet_hours: "22:00-07:00"
#   report: "07:00"                                   # one report in place of the night's notices
# heartbeat: https://example.com/ping                 # called while all is well, for an outside monitor

# rules:
#   - { when: { changed: "migrations/**" }, then: review, why: schema change }   # warn, review or block
