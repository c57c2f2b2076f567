# Reads one part of a page. With on_change, you hear of it only when that part differs from the last run:
#
#   schedules:
#     price:
#       every: 1h
#       file: workflows/page-watch.yaml
#       loop: { params: { url: "https://shop.example.com/kettle", selector: ".price" } }
#       on_change: { field: steps.look.extracted.watched }
text: Page watch
params:
  selector: body
steps:
  - id: look
    executor: browser
    text: Read the page
    input:
      url: "{{params.url}}"
      steps:
        - extract: { selector: "{{params.selector}}", name: watched }
