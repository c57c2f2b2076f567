# Has an agent mend whatever fails, and tells you where the fix is. The gate keeps it from running on a green night:
#
#   schedules:
#     nightly: { cron: "0 2 * * *", gate: "! npm test", file: workflows/nightly-fix.yaml, loop: { workspace: app } }
text: Nightly fix of failing tests
steps:
  - id: fix
    executor: code
    text: Fix the failing tests, at their cause
  - id: report
    executor: messaging
    text: Say where the fix is
    input:
      to: owner
      text: "The tests pass again on {{steps.fix.output.branch}}. It changes {{steps.fix.output.files}}."
