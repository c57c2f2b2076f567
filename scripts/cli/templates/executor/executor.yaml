description: Counts the words of a text.
# A request that opens with the same two words as an example comes here.
examples: ["NAME these words"]

input: { type: object, properties: { text: { type: string } }, additionalProperties: false }
output: { type: object, required: [words], properties: { words: { type: integer } }, additionalProperties: false }

hosts: [] # what execute and verify may reach
secrets: [] # variables from .env that they are given

# Each runs in this folder, inside the sandbox, with one JSON value on standard input and one on standard output.
execute: [PROGRAM, execute]
verify: [PROGRAM, verify]

# An effect changes something outside. It is performed once, after verification and approval.
#effect:
#  describe: [PROGRAM, describe]
#  perform: [PROGRAM, perform]
#  writes_workspace: true
