# Run it with `loop run --file`, or name it as a schedule's `file`. `--dry-run` shows the order.
text: NAME
params:
  question: What is this project for?
steps:
  - id: ask
    executor: research
    text: "{{params.question}}"
  # A step runs after those that it names in `after`, and those whose output it uses:
  # - id: tell
  #   executor: messaging
  #   text: Send the answer
  #   input: { to: owner, text: "{{steps.ask.output.answer}}" }
