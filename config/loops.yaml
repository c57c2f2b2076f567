# Where work happens, and in what order. Every key is optional; the values shown are the defaults or examples.
# `loop schema loops` describes them all.

# default_workspace: app  # for requests that come from no folder
# workspaces:
#   app: { path: ~/src/app, setup: [npm ci], checks: [npm test], land: branch }   # or merge, push, pull-request

# stale_after: 3d
# ranking: { priority: { low: 0, normal: 100, high: 200, critical: 400 }, due: 150, age: 5, dependants: 10 }

# routes:
#   - { match: "^deploy", executor: code, priority: high }

# probes:                 # todo, checks, outdated, audit, issues, ci or command
#   todos: { kind: todo, workspace: app, every: 1d }

# schedules:
#   digest:
#     cron: "0 9 * * 1-5"   # or every: 30m
#     timezone: Europe/Berlin
#     missed: once          # or skip
#     loop: { text: "What is due this week?", executor: research }
