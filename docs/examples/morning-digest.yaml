# What is new in a feed since the last run, beside what your notes say on a question:
#
#   schedules:
#     digest:
#       cron: "0 7 * * 1-5"
#       file: workflows/morning-digest.yaml
#       loop: { workspace: notes, params: { feed: "https://example.com/feed.xml" } }
text: Morning digest
params:
  question: What is due?
steps:
  - id: news
    executor: research
    text: What is new?
    input: { sources: ["{{params.feed}}"] }
  - id: notes
    executor: research
    text: "{{params.question}}"
