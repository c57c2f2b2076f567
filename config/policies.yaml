# What the loop may do, and its limits. Every key is optional; the values shown are the defaults or examples.
# `loop schema policies` describes them all.

# concurrency: 2          # attempts at once, across processes
# history: auto           # or manual: you commit state/ yourself
# retries: { max_attempts: 3, backoff: 1m }
# timeouts: { action: 30m, check: 10m }
# approvals: { expire_after: 72h }

# retention: { artifacts: 30d, kept_work: 90d }

# executors:
#   research: { enabled: true, timeout: 5m }

# budget: { per_loop_usd: 2, per_day_usd: 10 }        # also per_month_usd
# sandbox: { mode: required, allow_hosts: [] }        # or off

# network: { allow_private: [], deny: [] }            # for research and the browser

# recipients:
#   team: { chat_id: -1001234, approval: required }   # or auto
# notify: { progress: 5m, quiet_hours: "22:00-07:00", timezone: Europe/Berlin }
# heartbeat: https://example.com/ping                 # called after healthy cycles

# rules:
#   - { when: { changed: "migrations/**" }, then: review, why: schema change }   # warn, review or block
