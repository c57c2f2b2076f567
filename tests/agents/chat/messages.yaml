# Messages as people type them, written and labelled by a model that had not seen the rules.
# Each is sent on Wednesday 10 February 2027 at 12:00 in Berlin, after any that are listed under `before`.
# With `asks`, the labelled result is not reached, and a question must come in its place.
- { say: "remind me tmrw at 8am to put the bins out", expect: reminder, at: "2027-02-11 08:00", about: "bins" }
- { say: "in 20 mins remind me to get the washing out", expect: reminder, at: "2027-02-10 12:20", about: "washing" }
- { say: "can u remind me to ring the vet at 3 pls", expect: reminder, at: "2027-02-10 15:00", about: "vet" }
- { say: "remind me to cancel netflix on the 26th", expect: reminder, at: "2027-02-26 09:00", about: "cancel netflix" }
- {
    say: "dont let me forget to defrost the chicken tonight",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "chicken",
  }
- {
    say: "remind me fri afternoon to submit my timesheet",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "timesheet",
  }
- { say: "remnid me at 6pm to feed next doors cat", expect: reminder, at: "2027-02-10 18:00", about: "cat" }
- {
    say: "ping me in an hour and a half about the parking meter",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "parking meter",
  }
- {
    say: "remind me to book a table for 8 tomorrow morning",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "table for 8",
  }
- {
    say: "hey could you remind me on saturday at 10:30 to pick up the flowers 💐 thx",
    expect: reminder,
    at: "2027-02-13 10:30",
    about: "flowers",
  }
- { say: "remind me to stop by the pharmacy at 5:45", expect: reminder, at: "2027-02-10 17:45", about: "pharmacy" }
- {
    say: "set a reminder for march 3rd at 2pm to renew my drivers license",
    expect: reminder,
    at: "2027-03-03 14:00",
    about: "license",
  }
- { say: "half past 4 remind me to leave for football", expect: reminder, at: "2027-02-10 16:30", about: "football" }
- {
    say: "remind me monday to ask priya why invoice 2041 is still unpaid",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "invoice 2041",
  }
- {
    say: "reminder: pay the window cleaner, tomorrow 6pm",
    expect: reminder,
    at: "2027-02-11 18:00",
    about: "window cleaner",
  }
- {
    say: "remind me this eve to charge the bike lights",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "bike lights",
  }
- { say: "remind me in 2 wks at 10am to chase the refund", expect: reminder, at: "2027-02-24 10:00", about: "refund" }
- {
    say: "pls remind me day after tomorrow at noon to water the tomatoes",
    expect: reminder,
    at: "2027-02-12 12:00",
    about: "tomatoes",
  }
- { say: "remember to call grandpa at 7 tonight", expect: reminder, at: "2027-02-10 19:00", about: "grandpa" }
- {
    say: "remind me at quarter to 3 that the standup moved to room 12",
    expect: reminder,
    at: "2027-02-10 14:45",
    about: "room 12",
  }
- {
    say: "remind me tomorrow evening to buy tickets for the 14 may concert",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "14 may concert",
  }
- { say: "give me a nudge at 1330 to eat something lol", expect: reminder, at: "2027-02-10 13:30", about: "eat" }
- {
    say: "remind me to check every window is shut at 10pm",
    expect: reminder,
    at: "2027-02-10 22:00",
    about: "every window",
  }
- {
    say: "i need to return the library books on tues, remind me at 8.30am",
    expect: reminder,
    at: "2027-02-16 08:30",
    about: "library books",
  }
- { say: "remind me 2moro 7:15am gym bag", expect: reminder, at: "2027-02-11 07:15", about: "gym bag" }
- {
    say: "Remind me to email Mr. Okafor on Thursday at 4 p.m.",
    expect: reminder,
    at: "2027-02-11 16:00",
    about: "okafor",
  }
- { say: "remind me 22/2 about the boiler service", expect: reminder, at: "2027-02-22 09:00", about: "boiler" }
- {
    say: "remind me on 3/15 to send the 1099 to my accountant",
    expect: reminder,
    at: "2027-03-15 09:00",
    about: "1099",
  }
- { say: "45 min timer for the lasagne", expect: reminder, at: "2027-02-10 12:45", about: "lasagne" }
- {
    say: "remind me sunday night to pack the kids pe kit, say 8ish",
    expect: reminder,
    at: "2027-02-14 20:00",
    about: "pe kit",
  }
- { say: "remind me to take 2 ibuprofen in 4 hrs", expect: reminder, at: "2027-02-10 16:00", about: "2 ibuprofen" }
- {
    say: "on the last day of the month remind me to read the gas meter",
    expect: reminder,
    at: "2027-02-28 09:00",
    about: "gas meter",
  }
- { say: "remind me tommorow to call mom ❤️", expect: reminder, at: "2027-02-11 09:00", about: "call mom" }
- {
    say: "would you mind reminding me about the school forms this afternoon?",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "school forms",
  }
- {
    say: "remind me at 2 to move fridays meeting with lena",
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "meeting with lena",
  }
- {
    say: "remind me a week on friday at 11am to collect the suit",
    expect: reminder,
    at: "2027-02-19 11:00",
    about: "suit",
  }
- { say: "remind me at 11.55pm to bid on the ebay lamp", expect: reminder, at: "2027-02-10 23:55", about: "lamp" }
- {
    say: "ok remind me in half an hour to call 030 5550 1234 back",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "030 5550 1234",
  }
- { say: "remind me 1st april 10am that the mot is due", expect: reminder, at: "2027-04-01 10:00", about: "mot" }
- {
    say: "remind me to buy sun cream sat morning",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "sun cream",
    asks: true,
  }
- { say: "tmrw @ 2:30 remind me to prep slides for the 1:1", expect: reminder, at: "2027-02-11 14:30", about: "slides" }
- {
    say: "got a call at 4pm today with the bank, remind me 15 mins before",
    expect: reminder,
    at: "2027-02-10 15:45",
    about: "bank",
  }
- {
    say: "remind me next monday at nine thirty to pause the veg box",
    expect: reminder,
    at: "2027-02-15 09:30",
    about: "veg box",
  }
- {
    say: "remind me jan 5 to renew the travel insurance",
    expect: reminder,
    at: "2028-01-05 09:00",
    about: "travel insurance",
  }
- {
    say: "remind me half 7 tomorrow morning to de-ice the car 🥶",
    expect: reminder,
    at: "2027-02-11 07:30",
    about: "the car",
  }
- { say: "tmrw at 11", before: ["remind me to call Bob"], expect: reminder, at: "2027-02-11 11:00", about: "bob" }
- {
    say: "erm in like 2 hours",
    before: ["remind me to post the parcel"],
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "parcel",
  }
- {
    say: "friday 5pm pls",
    before: ["remind me to pay the babysitter"],
    expect: reminder,
    at: "2027-02-12 17:00",
    about: "babysitter",
  }
- {
    say: "also remind me at 6 tonight to find my insurance card",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: reminder,
    at: "2027-02-10 18:00",
    about: "insurance card",
  }
- {
    say: "remind me morgen um 14 uhr to call the hausverwaltung",
    expect: reminder,
    at: "2027-02-11 14:00",
    about: "hausverwaltung",
  }
- { say: "remind me demain à 18h to pick up the cake", expect: reminder, at: "2027-02-11 18:00", about: "cake" }
- { say: "remind me el viernes a las 10 to pay the rent", expect: reminder, at: "2027-02-12 10:00", about: "rent" }
- {
    say: "remind me overmorgen om 15:00 to get the bike fixed",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "bike",
  }
- { say: "remind me to text joana amanhã às 16h", expect: reminder, at: "2027-02-11 16:00", about: "joana" }
- { say: "remind me stasera alle 21 to call nonna", expect: reminder, at: "2027-02-10 21:00", about: "nonna" }
- {
    say: "remind me every day at 8am to take my vitamins",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "vitamins",
  }
- {
    say: "every weekday at 7:30 send me the headlines from https://example.com/news",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
    about: "example.com/news",
  }
- {
    say: "remind me to put the recycling out every tues evening",
    expect: schedule,
    next: ["2027-02-16 19:00", "2027-02-23 19:00"],
    about: "recycling",
  }
- {
    say: "on the 1st of every month remind me to pay rent",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "rent",
  }
- {
    say: "mondays and thursdays at 6pm remind me about yoga 🧘",
    expect: schedule,
    next: ["2027-02-11 18:00", "2027-02-15 18:00"],
    about: "yoga",
  }
- {
    say: "can you remind me everyday at 9pm to do duolingo",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "duolingo",
  }
- {
    say: "remind me every 2 hrs to drink some water",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "water",
  }
- {
    say: "each sunday at 5 remind me to ring dad",
    expect: schedule,
    next: ["2027-02-14 17:00", "2027-02-21 17:00"],
    about: "ring dad",
  }
- {
    say: "remind me to stop working at 6pm mon-fri",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 18:00"],
    about: "stop working",
  }
- {
    say: "every morning remind me to stretch pls",
    expect: schedule,
    next: ["2027-02-11 09:00", "2027-02-12 09:00"],
    about: "stretch",
  }
- {
    say: "every fri at 4pm tell the team timesheets are due",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "timesheets",
  }
- {
    say: "remind me at 8am and 8pm daily to give milo his drops",
    expect: schedule,
    next: ["2027-02-10 20:00", "2027-02-11 08:00"],
    about: "milo",
  }
- {
    say: "on weekends at 10 remind me to water the plants 🌱",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-14 10:00"],
    about: "plants",
  }
- {
    say: "remind me every year on june 12 that its our anniversary",
    expect: schedule,
    next: ["2027-06-12 09:00", "2028-06-12 09:00"],
    about: "anniversary",
  }
- {
    say: "every other thursday starting tmrw remind me at 7pm to leave cash for the cleaner",
    expect: schedule,
    next: ["2027-02-11 19:00", "2027-02-25 19:00"],
    about: "cleaner",
  }
- {
    say: "screenshot https://example.com/dashboard every monday 9am",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "example.com/dashboard",
  }
- {
    say: "remind me last friday of every month at 3pm to do expenses",
    expect: schedule,
    next: ["2027-02-26 15:00", "2027-03-26 15:00"],
    about: "expenses",
  }
- {
    say: "remind me evry night at 10:30 to lock the back door",
    expect: schedule,
    next: ["2027-02-10 22:30", "2027-02-11 22:30"],
    about: "back door",
  }
- {
    say: "weekly reminder wednesdays 8am: take out the trash",
    expect: schedule,
    next: ["2027-02-17 08:00", "2027-02-24 08:00"],
    about: "trash",
  }
- {
    say: "remind me to move 200 to savings monthly on the 25th",
    expect: schedule,
    next: ["2027-02-25 09:00", "2027-03-25 09:00"],
    about: "200 to savings",
  }
- {
    say: "first monday of the month at 10am remind me to test the smoke alarms, every month thx",
    expect: schedule,
    next: ["2027-03-01 10:00", "2027-04-05 10:00"],
    about: "smoke alarms",
  }
- {
    say: "every day at 7am",
    before: ["remind me to walk the dog"],
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    about: "walk the dog",
  }
- {
    say: "tell me when https://example.com/headphones drops below 150",
    expect: watch,
    url: "https://example.com/headphones",
    below: 150,
  }
- {
    say: "https://example.com/flights/ber-lis lmk if it goes under €89.99 🙏",
    expect: watch,
    url: "https://example.com/flights/ber-lis",
    below: 89.99,
  }
- {
    say: "ping me if the price on https://example.com/gold goes over $2,500",
    expect: watch,
    url: "https://example.com/gold",
    above: 2500,
  }
- {
    say: 'watch https://example.com/ps5 and tell me when it says "in stock"',
    expect: watch,
    url: "https://example.com/ps5",
    appears: "in stock",
  }
- {
    say: "let me know when 'sold out' disappears from https://example.com/gig-tickets",
    expect: watch,
    url: "https://example.com/gig-tickets",
    disappears: "sold out",
  }
- {
    say: "keep an eye on https://example.com/flats for any changes pls",
    expect: watch,
    url: "https://example.com/flats",
  }
- {
    say: "can u alert me when https://example.com/marathon no longer says coming soon",
    expect: watch,
    url: "https://example.com/marathon",
    disappears: "coming soon",
  }
- {
    say: "if anything changes on https://example.com/school/term-dates, give me a shout",
    expect: watch,
    url: "https://example.com/school/term-dates",
  }
- { say: "tell the team im running 10 mins late", expect: task, executor: messaging }
- { say: "msg team: stop deploying until i say so", expect: task, executor: messaging }
- { say: "pls let the team know we have to cancel fridays retro", expect: task, executor: messaging }
- {
    say: "at 4pm send the team a message saying the build is ready",
    expect: task,
    executor: messaging,
    at: "2027-02-10 16:00",
  }
- { say: "tell team the demo is tomorrow at 3", expect: task, executor: messaging }
- { say: "tomorrow at 8:30 message the team that im wfh", expect: task, executor: messaging, at: "2027-02-11 08:30" }
- { say: "what do my notes say about the boiler warranty", expect: task, executor: research }
- { say: "look in my notes and find out why we switched energy supplier", expect: task, executor: research }
- { say: "whats on my shopping list?", expect: task, executor: research }
- { say: "summarise my notes on the lisbon trip pls", expect: task, executor: research }
- { say: "check my notes for how to cancel the gym membership", expect: task, executor: research }
- { say: "fix the typo in the readme in my repo", expect: task, executor: code }
- { say: "in the repo, stop the login form from submitting twice", expect: task, executor: code }
- { say: "can you add a remember me checkbox to the login page in the repo", expect: task, executor: code }
- { say: "change the timeout in config.py from 30 to 60 seconds", expect: task, executor: code }
- { say: "rename getUser to fetchUser in every file in the repository", expect: task, executor: code }
- { say: "screenshot https://example.com/pricing", expect: task, executor: browser }
- { say: "can u grab a screen shot of https://example.com/status thx", expect: task, executor: browser }
- {
    say: "take a screenshot of https://example.com/results tonight at 9",
    expect: task,
    executor: browser,
    at: "2027-02-10 21:00",
  }
- { say: "show me what https://example.com/new-homepage looks like rn", expect: task, executor: browser }
- { say: "add milk and 6 eggs to the shopping list", expect: task, executor: file }
- { say: "put cancel amazon prime on my todo list", expect: task, executor: file }
- { say: "were out of coffee, stick it on the shopping list ☕", expect: task, executor: file }
- { say: "append to notes.md: plumber came 8 feb, charged 140", expect: task, executor: file }
- { say: "todo: descale the kettle", expect: task, executor: file }
- {
    say: "cancel that",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "dentist",
  }
- { say: "actually nvm", before: ["remind me today at 18:00 to buy bread"], expect: cancelled, about: "bread" }
- {
    say: "delete the dentist one pls",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me on Friday at 17:00 to wash the car"],
    expect: cancelled,
    about: "dentist",
  }
- {
    say: "stop reminding me about the pills",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: cancelled,
    about: "pills",
  }
- {
    say: "scrap that, already done it",
    before: ["remind me today at 16:00 to pay the gas bill"],
    expect: cancelled,
    about: "gas bill",
  }
- {
    say: "dont need the haircut reminder anymore",
    before: ["remind me on Saturday at 11:00 to book a haircut"],
    expect: cancelled,
    about: "haircut",
  }
- {
    say: "cancle the car reminder",
    before: ["remind me on Friday at 17:00 to wash the car", "remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "wash the car",
  }
- {
    say: "no more news in the mornings thanks",
    before: ["every weekday at 08:00 send me the news from https://example.com/news"],
    expect: cancelled,
    about: "news",
  }
- {
    say: "oops forget that reminder 🙈",
    before: ["remind me tomorrow at 14:00 to call Bob"],
    expect: cancelled,
    about: "bob",
  }
- {
    say: "get rid of the 3pm one",
    before: ["remind me today at 15:00 to call the bank", "remind me today at 19:00 to feed the fish"],
    expect: cancelled,
    about: "bank",
  }
- {
    say: "can you turn off the plants reminder for good",
    before: ["remind me every Sunday at 10:00 to water the plants"],
    expect: cancelled,
    about: "plants",
  }
- {
    say: "remove my last reminder",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me tomorrow at 18:00 to collect the parcel"],
    expect: cancelled,
    about: "parcel",
  }
- {
    say: "yogas finished for the term, you can stop that one",
    before: ["remind me every Monday at 18:00 to go to yoga"],
    expect: cancelled,
    about: "yoga",
  }
- {
    say: "no need to remind me to call anna, she just rang",
    before: ["remind me today at 17:00 to call Anna"],
    expect: cancelled,
    about: "anna",
  }
- {
    say: "make it 11",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: moved,
    about: "dentist",
    at: "2027-02-11 11:00",
  }
- {
    say: "move the dentist one to fri 2pm",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me today at 18:00 to buy bread"],
    expect: moved,
    about: "dentist",
    at: "2027-02-12 14:00",
  }
- {
    say: "push that back half an hour",
    before: ["remind me today at 15:00 to call the bank"],
    expect: moved,
    about: "bank",
    at: "2027-02-10 15:30",
  }
- {
    say: "sorry i meant 7pm",
    before: ["remind me tomorrow at 07:00 to feed the fish"],
    expect: moved,
    about: "fish",
    at: "2027-02-11 19:00",
  }
- {
    say: "snooze it till tmrw morning 😴",
    before: ["remind me today at 13:00 to do the tax return"],
    expect: moved,
    about: "tax return",
    at: "2027-02-11 09:00",
  }
- {
    say: "actually can we do monday instead, same time",
    before: ["remind me on Friday at 17:00 to wash the car"],
    expect: moved,
    about: "wash the car",
    at: "2027-02-15 17:00",
  }
- {
    say: "change the pills to 9:30pm from now on",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: moved,
    about: "pills",
    next: ["2027-02-10 21:30", "2027-02-11 21:30"],
  }
- {
    say: "an hour earlier pls",
    before: ["remind me tomorrow at 16:00 to collect the parcel"],
    expect: moved,
    about: "parcel",
    at: "2027-02-11 15:00",
  }
- {
    say: "send the news at 7 instead of 8",
    before: ["every weekday at 08:00 send me the news from https://example.com/news"],
    expect: moved,
    about: "news",
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
  }
- {
    say: "reschedule bob for the 18th at 10am",
    before: ["remind me tomorrow at 14:00 to call Bob"],
    expect: moved,
    about: "bob",
    at: "2027-02-18 10:00",
  }
- {
    say: "switch the plants one to saturdays",
    before: ["remind me every Sunday at 10:00 to water the plants"],
    expect: moved,
    about: "plants",
    next: ["2027-02-13 10:00", "2027-02-20 10:00"],
  }
- {
    say: "no not tomorrow, today at 5",
    before: ["remind me tomorrow at 17:00 to call Anna"],
    expect: moved,
    about: "anna",
    at: "2027-02-10 17:00",
  }
- {
    say: "pause the news for now",
    before: ["every weekday at 08:00 send me the news from https://example.com/news"],
    expect: paused,
    about: "news",
  }
- {
    say: "put the gym reminder on hold, done my back in",
    before: ["remind me every Monday at 18:00 to go to the gym"],
    expect: paused,
    about: "gym",
  }
- {
    say: "unpause the pills one",
    before: ["remind me every day at 22:00 to take the pills", "pause the pills reminder"],
    expect: resumed,
    about: "pills",
  }
- {
    say: "im back! turn the plants reminder back on pls",
    before: ["remind me every Sunday at 10:00 to water the plants", "pause the plants reminder"],
    expect: resumed,
    about: "plants",
  }
- { say: "remember my bike is in rack 27", expect: remembered, about: "rack 27" }
- { say: "pls remember that sams birthday is 9 august", expect: remembered, about: "9 august" }
- { say: "fyi the spare key is with mrs patel, remember that", expect: remembered, about: "spare key" }
- { say: "keep in mind im allergic to penicillin", expect: remembered, about: "penicillin" }
- { say: "remember the bakery closes at 2 on saturdays", expect: remembered, about: "bakery" }
- { say: "for future reference my shoe size is 43", expect: remembered, about: "shoe size" }
- { say: "forget my locker code", before: ["remember that my locker code is 4471"], expect: forgotten, about: "locker" }
- {
    say: "you can forget what i told u about the car",
    before: ["remember that the car is parked on level 3"],
    expect: forgotten,
    about: "car",
  }
- { say: "actually forget that", before: ["remember that Tom is vegetarian"], expect: forgotten, about: "vegetarian" }
- {
    say: "whats my locker code again",
    before: ["remember that my locker code is 4471"],
    expect: recalled,
    about: "4471",
  }
- {
    say: "where did i park the car 😅",
    before: ["remember that the car is parked on level 3"],
    expect: recalled,
    about: "level 3",
  }
- {
    say: "do u remember when annas birthday is",
    before: ["remember that Anna's birthday is 14 July"],
    expect: recalled,
    about: "14 july",
  }
- {
    say: "remind me what my seat number is",
    before: ["remember that my seat number is 23c"],
    expect: recalled,
    about: "23c",
  }
- {
    say: "what do you know about me",
    before: ["remember that I am allergic to peanuts"],
    expect: recalled,
    about: "peanuts",
  }
- { say: "whats pending", expect: waiting }
- { say: "what reminders have i got", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: waiting }
- { say: "anything waiting on me?", expect: waiting }
- { say: "whats coming up tmrw", before: ["remind me tomorrow at 14:00 to call Bob"], expect: waiting }
- { say: "what did u do today", expect: report }
- { say: "what have you been up to this morning", expect: report }
- { say: "quick recap of what youve done pls", expect: report }
- { say: "why did that fail", expect: why }
- { say: "what went wrong with the last one??", expect: why }
- { say: "how come it didnt work", expect: why }
- { say: "how much have you cost me this month", expect: cost }
- { say: "whats the spend so far 💸", expect: cost }
- { say: "list my schedules", expect: schedules }
- {
    say: "what recurring stuff do i have set up",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: schedules,
  }
- { say: "what can u do", expect: help }
- { say: "help how does this work", expect: help }
- { say: "thx", expect: chat }
- { say: "morning! ☀️", expect: chat }
- { say: "👍", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: chat }
- { say: "cheers mate", expect: chat }
- { say: "ok cool", expect: chat }
- { say: "hey hows it going", expect: chat }
- { say: "perfect thank you so much 🙏", before: ["remind me today at 18:00 to buy bread"], expect: chat }
- { say: "night night", expect: chat }
- { say: "ta, youre a star", expect: chat }
- { say: "thats all for now, see you tomorrow", expect: chat }
- { say: "remind me to renew my passport", expect: question }
- { say: "remind me later about the thing for work", expect: question }
- { say: "remind me on feb 30 to pay the nursery", expect: question }
- { say: "remind me today at 9am to take the bread out", expect: question }
- { say: "remind me yesterday to call jo", expect: question }
- { say: "remind me at 25:30 to check the oven", expect: question }
- { say: "remind me friday 13th feb to get a card", expect: question }
- { say: "remind me tues or weds to book the mot", expect: question }
- { say: "remind me when i get home to hang the washing", expect: question }
- { say: "remind me every so often to sit up straight", expect: question }
- { say: "remind me to buy 3 lemons", expect: question }
- { say: "remind me an hour before my flight to check in", expect: question }
- { say: "call the dentist and book me in for friday", expect: question }
- { say: "order me a large pepperoni pizza 🍕", expect: question }
- { say: "email my landlord that the heating is broken", expect: question }
- { say: "play some jazz", expect: question }
- { say: "turn off the living room lights at 11pm", expect: question }
- { say: "tell me when the price drops under 50", expect: question }
- {
    say: "cancel the call one",
    before: ["remind me tomorrow at 14:00 to call Bob", "remind me tomorrow at 17:00 to call Anna"],
    expect: question,
  }
- {
    say: "can u move the dentist reminder",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: question,
  }
- {
    say: "remind me in 20 to check the build",
    expect: reminder,
    at: "2027-02-10 12:20",
    about: "check the build",
    asks: true,
  }
- { say: "remind me 3pm review PR 1142", expect: reminder, at: "2027-02-10 15:00", about: "1142" }
- { say: "ping me in 45m re laundry", expect: reminder, at: "2027-02-10 12:45", about: "laundry" }
- {
    say: "tmrw 9:30 remind me to rotate the api keys",
    expect: reminder,
    at: "2027-02-11 09:30",
    about: "rotate the api keys",
  }
- { say: "remind me fri to submit timesheet", expect: reminder, at: "2027-02-12 09:00", about: "timesheet" }
- { say: "reminder: renew ssl cert 2/24", expect: reminder, at: "2027-02-24 09:00", about: "ssl cert" }
- { say: "remind me to cancel hulu on the 27th", expect: reminder, at: "2027-02-27 09:00", about: "cancel hulu" }
- { say: "remind me at 6 to stop the ec2 instance", expect: reminder, at: "2027-02-10 18:00", about: "stop the ec2" }
- { say: "remind me tonight trash out", expect: reminder, at: "2027-02-10 20:00", about: "trash" }
- { say: "remind me in 2h to merge the hotfix", expect: reminder, at: "2027-02-10 14:00", about: "hotfix" }
- { say: "remnd me tomorow at 4pm to call mom", expect: reminder, at: "2027-02-11 16:00", about: "call mom" }
- { say: "remind me mon 10am prep for 1:1 w/ priya", expect: reminder, at: "2027-02-15 10:00", about: "priya" }
- {
    say: "remind me to upgrade to node 22 tomorrow afternoon",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "node 22",
  }
- {
    say: "dont let me forget the dry cleaning at 5:30",
    expect: reminder,
    at: "2027-02-10 17:30",
    about: "dry cleaning",
  }
- { say: "remind me april 12 to file my 2026 taxes", expect: reminder, at: "2027-04-12 09:00", about: "2026 taxes" }
- { say: "remind me @ 2:15 join the vendor call", expect: reminder, at: "2027-02-10 14:15", about: "vendor call" }
- { say: "in 90 min remind me to move the car", expect: reminder, at: "2027-02-10 13:30", about: "move the car" }
- { say: "remind me sat morning oil change", expect: reminder, at: "2027-02-13 09:00", about: "oil change" }
- {
    say: "remind me tmr noon to ask jake why ci is red",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "why ci is red",
  }
- { say: "set a reminder for 7:45am tomorrow, badge", expect: reminder, at: "2027-02-11 07:45", about: "badge" }
- { say: "remind me in 3 days to check the dns change", expect: reminder, at: "2027-02-13 12:00", about: "dns" }
- { say: "remind me to buy 2 usb c cables at 6pm", expect: reminder, at: "2027-02-10 18:00", about: "2 usb c cables" }
- {
    say: "remind me thurs at 11 to go thru every open ticket",
    expect: reminder,
    at: "2027-02-11 11:00",
    about: "every open ticket",
  }
- { say: "pls remind me march 1st pay the hoa $240", expect: reminder, at: "2027-03-01 09:00", about: "hoa" }
- { say: "remind me in half an hr to eat", expect: reminder, at: "2027-02-10 12:30", about: "eat" }
- { say: "remind me 1630 push release tag", expect: reminder, at: "2027-02-10 16:30", about: "release tag", asks: true }
- { say: "nudge me at 4 about the design doc", expect: reminder, at: "2027-02-10 16:00", about: "design doc" }
- { say: "remind me sunday evening to pack for denver", expect: reminder, at: "2027-02-14 19:00", about: "denver" }
- { say: "remind me tomorrow to book flights for july 4", expect: reminder, at: "2027-02-11 09:00", about: "july 4" }
- {
    say: "remind me day after tomorrow at 2pm to return the monitor",
    expect: reminder,
    at: "2027-02-12 14:00",
    about: "monitor",
  }
- { say: "need to call the landlord at 1. remind me", expect: reminder, at: "2027-02-10 13:00", about: "landlord" }
- { say: "remind me in 1h15m to kill the load test", expect: reminder, at: "2027-02-10 13:15", about: "load test" }
- { say: "remind me feb 18 3:30p eye exam", expect: reminder, at: "2027-02-18 15:30", about: "eye exam" }
- { say: "remind me to watch the keynote tonite at 9", expect: reminder, at: "2027-02-10 21:00", about: "keynote" }
- { say: "remember to charge the bike lights at 8pm", expect: reminder, at: "2027-02-10 20:00", about: "bike lights" }
- {
    say: "remind me 2027-03-09 14:00 drop the legacy table",
    expect: reminder,
    at: "2027-03-09 14:00",
    about: "legacy table",
  }
- {
    say: "remind me next week tuesday at 10 to email the recruiter",
    expect: reminder,
    at: "2027-02-16 10:00",
    about: "recruiter",
  }
- { say: "timer 12 min pizza 🍕", expect: reminder, at: "2027-02-10 12:12", about: "pizza" }
- { say: "remind me at 3 to look at the 502s on port 8080", expect: reminder, at: "2027-02-10 15:00", about: "8080" }
- {
    say: "remind me last day of the month to expense the conference",
    expect: reminder,
    at: "2027-02-28 09:00",
    about: "conference",
  }
- {
    say: "remind me this afternoon to tell the team about the code freeze",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "code freeze",
  }
- {
    say: "remind me two weeks from today at 10am to remove the feature flag",
    expect: reminder,
    at: "2027-02-24 10:00",
    about: "feature flag",
  }
- { say: "remind me quarter of 5 to head out", expect: reminder, at: "2027-02-10 16:45", about: "head out", asks: true }
- { say: "remind me at 2 to reschedule fridays retro", expect: reminder, at: "2027-02-10 14:00", about: "retro" }
- { say: "flowers for jen, remind me 2/13 11am thx", expect: reminder, at: "2027-02-13 11:00", about: "flowers" }
- {
    say: "remind me at midnight to flip the maintenance banner",
    expect: reminder,
    at: "2027-02-11 00:00",
    about: "maintenance banner",
  }
- {
    say: "rmd me fri 4pm pause the ad campaign",
    expect: reminder,
    at: "2027-02-12 16:00",
    about: "pause the ad campaign",
  }
- { say: "4pm", before: ["remind me to call Bob"], expect: reminder, at: "2027-02-10 16:00", about: "bob" }
- {
    say: "tmrw morning",
    before: ["remind me to update my resume"],
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "resume",
  }
- {
    say: "uh in like 10 min",
    before: ["remind me to restart the router"],
    expect: reminder,
    at: "2027-02-10 12:10",
    about: "router",
  }
- {
    say: "also remind me at 7pm to feed the cat",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "feed the cat",
  }
- {
    say: "remind me morgen um 15 uhr to pick up the package",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "package",
  }
- { say: "remind me mañana a las 10 to call carlos", expect: reminder, at: "2027-02-11 10:00", about: "carlos" }
- { say: "remind me in zwei stunden to check the backup", expect: reminder, at: "2027-02-10 14:00", about: "backup" }
- { say: "remind me to sign the lease vendredi à 14h", expect: reminder, at: "2027-02-12 14:00", about: "lease" }
- {
    say: "remind me weekdays 9:25 standup",
    expect: schedule,
    next: ["2027-02-11 09:25", "2027-02-12 09:25"],
    about: "standup",
  }
- {
    say: "every weekday at 8 send me the headlines from https://example.com/tech",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "example.com/tech",
  }
- {
    say: "remind me daily at 10pm to take magnesium",
    expect: schedule,
    next: ["2027-02-10 22:00", "2027-02-11 22:00"],
    about: "magnesium",
  }
- {
    say: "every fri 4pm remind me to write the status update",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "status update",
  }
- {
    say: "remind me to pay rent on the 1st of every month",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "rent",
  }
- {
    say: "remind me every mon/wed/fri 6:30am gym",
    expect: schedule,
    next: ["2027-02-12 06:30", "2027-02-15 06:30"],
    about: "gym",
  }
- {
    say: "every 2 hrs remind me to stretch",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "stretch",
  }
- {
    say: "remind me sundays at 6pm to meal prep",
    expect: schedule,
    next: ["2027-02-14 18:00", "2027-02-21 18:00"],
    about: "meal prep",
  }
- {
    say: "every tue and thu at 2pm remind me to triage bugs",
    expect: schedule,
    next: ["2027-02-11 14:00", "2027-02-16 14:00"],
    about: "triage",
  }
- {
    say: "remind me every morning to check pagerduty",
    expect: schedule,
    next: ["2027-02-11 09:00", "2027-02-12 09:00"],
    about: "pagerduty",
  }
- {
    say: "screenshot https://example.com/dashboard every day at 5pm",
    expect: schedule,
    next: ["2027-02-10 17:00", "2027-02-11 17:00"],
    about: "example.com/dashboard",
  }
- {
    say: "every monday 9am msg team: update your tickets",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "tickets",
  }
- {
    say: "remind me monthly on the 15th at noon to pay amex",
    expect: schedule,
    next: ["2027-02-15 12:00", "2027-03-15 12:00"],
    about: "amex",
  }
- {
    say: "remind me m-f at 6pm to stop working",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 18:00"],
    about: "stop working",
  }
- {
    say: "on weekends at 10am remind me to go for a run",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-14 10:00"],
    about: "run",
  }
- {
    say: "remind me every other friday at 3pm starting feb 12 to send the invoice",
    expect: schedule,
    next: ["2027-02-12 15:00", "2027-02-26 15:00"],
    about: "invoice",
  }
- {
    say: "first monday of each month remind me to test restores",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-05 09:00"],
    about: "test restores",
  }
- {
    say: "remind me every 30 min to drink water",
    expect: schedule,
    next: ["2027-02-10 12:30", "2027-02-10 13:00"],
    about: "water",
  }
- {
    say: "remind me everyday 8am and 8pm eye drops",
    expect: schedule,
    next: ["2027-02-10 20:00", "2027-02-11 08:00"],
    about: "eye drops",
  }
- {
    say: "remind me evry night at 11 to plug in the laptop",
    expect: schedule,
    next: ["2027-02-10 23:00", "2027-02-11 23:00"],
    about: "laptop",
  }
- {
    say: "remind me every year on june 3 to renew the domain",
    expect: schedule,
    next: ["2027-06-03 09:00", "2028-06-03 09:00"],
    about: "domain",
  }
- {
    say: "weekly on wed at 11am remind me to bump deps",
    expect: schedule,
    next: ["2027-02-17 11:00", "2027-02-24 11:00"],
    about: "deps",
  }
- {
    say: "watch https://example.com/gpu/5080 under $900",
    expect: watch,
    url: "https://example.com/gpu/5080",
    below: 900,
  }
- {
    say: 'lmk when https://example.com/keyboard says "in stock"',
    expect: watch,
    url: "https://example.com/keyboard",
    appears: "in stock",
  }
- { say: "ping me if https://example.com/changelog changes", expect: watch, url: "https://example.com/changelog" }
- {
    say: "alert me if https://example.com/stock/acme goes above 215.50",
    expect: watch,
    url: "https://example.com/stock/acme",
    above: 215.5,
  }
- {
    say: 'tell me when "degraded" is gone from https://example.com/status',
    expect: watch,
    url: "https://example.com/status",
    disappears: "degraded",
  }
- {
    say: "https://example.com/macbook-14 notify if price < 1,499",
    expect: watch,
    url: "https://example.com/macbook-14",
    below: 1499,
  }
- {
    say: 'monitor https://example.com/careers for "staff engineer"',
    expect: watch,
    url: "https://example.com/careers",
    appears: "staff engineer",
  }
- { say: "track https://example.com/pricing any change", expect: watch, url: "https://example.com/pricing" }
- { say: "tell team deploy is done", expect: task, executor: messaging }
- { say: "msg team: running 10 min late", expect: task, executor: messaging }
- { say: "tell the team to stop merging to main", expect: task, executor: messaging }
- { say: 'at 3pm send team "staging is going down"', expect: task, executor: messaging, at: "2027-02-10 15:00" }
- { say: "let team know im ooo friday", expect: task, executor: messaging }
- { say: "ping team that we have to cancel the demo", expect: task, executor: messaging }
- { say: "add coffee filters to shopping list", expect: task, executor: file }
- { say: "todo: cancel old aws account", expect: task, executor: file }
- { say: "append to notes.md: cache ttl is 300s", expect: task, executor: file }
- { say: "put 12 eggs and hot sauce on the grocery list", expect: task, executor: file }
- { say: "add figure out why cron fires twice to my todo", expect: task, executor: file }
- { say: "write ideas.md with: cli for diffing env files", expect: task, executor: file }
- { say: "screenshot https://example.com/landing", expect: task, executor: browser }
- { say: "grab a screencap of https://example.com/checkout pls", expect: task, executor: browser }
- {
    say: "tmrw 7am take a screenshot of https://example.com/metrics",
    expect: task,
    executor: browser,
    at: "2027-02-11 07:00",
  }
- { say: "screenshto https://example.com/cancel-plan", expect: task, executor: browser }
- { say: "fix the typo in the readme in the repo", expect: task, executor: code }
- { say: "in the repo rename getUser to fetchUser", expect: task, executor: code }
- { say: "fix the remember me checkbox bug in login.js", expect: task, executor: code }
- { say: "change config.py so it retries every 5 seconds", expect: task, executor: code }
- { say: "add unit tests for the stop command in the repo", expect: task, executor: code }
- { say: "what do my notes say about the postgres migration", expect: task, executor: research }
- { say: "search notes for vpn setup", expect: task, executor: research }
- { say: "check my notes, why did we drop redis", expect: task, executor: research }
- { say: "whats on my todo list", expect: task, executor: research }
- { say: "nvm", before: ["remind me today at 16:00 to call the bank"], expect: cancelled, about: "bank" }
- {
    say: "kill the dentist one",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me on Friday at 15:00 to get a haircut"],
    expect: cancelled,
    about: "dentist",
  }
- {
    say: "stop the pills reminder",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: cancelled,
    about: "pills",
  }
- {
    say: "delete haircut reminder",
    before: ["remind me on Friday at 15:00 to get a haircut", "remind me tomorrow at 11:00 to pay the invoice"],
    expect: cancelled,
    about: "haircut",
  }
- { say: "scratch that", before: ["remind me today at 18:00 to buy batteries"], expect: cancelled, about: "batteries" }
- {
    say: "stop reminding me about standup",
    before: ["remind me every weekday at 09:25 to join the standup"],
    expect: cancelled,
    about: "standup",
  }
- {
    say: "already paid the invoice, drop that reminder",
    before: ["remind me tomorrow at 11:00 to pay the invoice"],
    expect: cancelled,
    about: "invoice",
  }
- {
    say: "cancle the vet one",
    before: ["remind me on Monday at 14:00 to call the vet"],
    expect: cancelled,
    about: "vet",
  }
- {
    say: "cancel the 4pm",
    before: ["remind me today at 16:00 to call the bank", "remind me today at 18:00 to buy batteries"],
    expect: cancelled,
    about: "bank",
  }
- {
    say: "no more gym reminders",
    before: ["remind me every Monday at 07:00 to go to the gym"],
    expect: cancelled,
    about: "gym",
  }
- {
    say: "rm last reminder",
    before: ["remind me tomorrow at 09:00 to email Sam", "remind me tomorrow at 13:00 to book the hotel"],
    expect: cancelled,
    about: "hotel",
  }
- {
    say: "dont need the passport reminder anymore",
    before: ["remind me on Saturday at 10:00 to find my passport"],
    expect: cancelled,
    about: "passport",
  }
- { say: "forget it", before: ["remind me today at 19:00 to water the plants"], expect: cancelled, about: "plants" }
- {
    say: "push that back 30 min",
    before: ["remind me today at 16:00 to call the bank"],
    expect: moved,
    about: "bank",
    at: "2027-02-10 16:30",
  }
- {
    say: "move dentist to fri 2pm",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me today at 18:00 to buy batteries"],
    expect: moved,
    about: "dentist",
    at: "2027-02-12 14:00",
  }
- {
    say: "snooze til 5",
    before: ["remind me today at 13:00 to review the patch"],
    expect: moved,
    about: "patch",
    at: "2027-02-10 17:00",
  }
- {
    say: "actually 7pm",
    before: ["remind me today at 18:00 to buy batteries"],
    expect: moved,
    about: "batteries",
    at: "2027-02-10 19:00",
  }
- {
    say: "change pills to 9pm",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: moved,
    about: "pills",
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
  }
- {
    say: "bump it to monday same time",
    before: ["remind me on Friday at 15:00 to get a haircut"],
    expect: moved,
    about: "haircut",
    at: "2027-02-15 15:00",
  }
- {
    say: "1 hr earlier",
    before: ["remind me tomorrow at 13:00 to book the hotel"],
    expect: moved,
    about: "hotel",
    at: "2027-02-11 12:00",
  }
- {
    say: "switch the gym one to tuesdays 6am",
    before: ["remind me every Monday at 07:00 to go to the gym"],
    expect: moved,
    about: "gym",
    next: ["2027-02-16 06:00", "2027-02-23 06:00"],
  }
- {
    say: "resched vet to 2/19 10:30am",
    before: ["remind me on Monday at 14:00 to call the vet"],
    expect: moved,
    about: "vet",
    at: "2027-02-19 10:30",
  }
- {
    say: "oops meant pm",
    before: ["remind me tomorrow at 8am to call Dad"],
    expect: moved,
    about: "dad",
    at: "2027-02-11 20:00",
  }
- {
    say: "snooze that until tmrw morning",
    before: ["remind me today at 14:00 to order toner"],
    expect: moved,
    about: "toner",
    at: "2027-02-11 09:00",
  }
- {
    say: "pause standup",
    before: ["remind me every weekday at 09:25 to join the standup"],
    expect: paused,
    about: "standup",
  }
- {
    say: "put the gym one on hold",
    before: ["remind me every Monday at 07:00 to go to the gym", "remind me every day at 22:00 to take the pills"],
    expect: paused,
    about: "gym",
  }
- {
    say: "unpause pills",
    before: ["remind me every day at 22:00 to take the pills", "pause the pills reminder"],
    expect: resumed,
    about: "pills",
  }
- {
    say: "turn standup back on",
    before: ["remind me every weekday at 09:25 to join the standup", "pause the standup reminder"],
    expect: resumed,
    about: "standup",
  }
- { say: "remember my desk is 4B-17", expect: remembered, about: "4b-17" }
- { say: "remember: staging runs on port 8443", expect: remembered, about: "8443" }
- { say: "remember jens bday is may 9", expect: remembered, about: "may 9" }
- { say: "fyi my plate is 7KXT204, remember that", expect: remembered, about: "7kxt204" }
- { say: "keep in mind im allergic to shellfish", expect: remembered, about: "shellfish" }
- { say: "remember that trash pickup is every thursday", expect: remembered, about: "trash pickup" }
- { say: "forget that", before: ["remember that my parking spot is 212"], expect: forgotten, about: "parking" }
- {
    say: "delete what you know about my shoe size",
    before: ["remember that my shoe size is 10.5"],
    expect: forgotten,
    about: "shoe size",
  }
- { say: "locker code?", before: ["remember that my locker code is 4471"], expect: recalled, about: "4471" }
- {
    say: "whats my parking spot",
    before: ["remember that my parking spot is 212", "remember that my locker code is 4471"],
    expect: recalled,
    about: "212",
  }
- {
    say: "remind me what my employee id is",
    before: ["remember that my employee id is 88213"],
    expect: recalled,
    about: "88213",
  }
- {
    say: "whos my landlord again",
    before: ["remember that my landlord is Frank Novak"],
    expect: recalled,
    about: "novak",
  }
- {
    say: "what do u remember about me",
    before: ["remember that my favorite editor is neovim"],
    expect: recalled,
    about: "neovim",
  }
- { say: "whats in the queue", expect: waiting }
- { say: "recap of what you got done", expect: report }
- { say: "what ran yesterday", expect: report }
- { say: "what went wrong w the last task", expect: why }
- { say: "cost?", expect: cost }
- { say: "how much have u spent this month", expect: cost }
- { say: "total spend so far", expect: cost }
- { say: "list schedules", expect: schedules }
- { say: "show recurring", before: ["remind me every day at 22:00 to take the pills"], expect: schedules }
- { say: "what recurring jobs do i have", expect: schedules }
- { say: "help", expect: help }
- { say: "k", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: chat }
- { say: "👍", expect: chat }
- { say: "yo", expect: chat }
- { say: "ty", before: ["remind me today at 16:00 to call the bank"], expect: chat }
- { say: "gm", expect: chat }
- { say: "cool thanks", expect: chat }
- { say: "got it", expect: chat }
- { say: "sounds good", before: ["remind me every day at 22:00 to take the pills"], expect: chat }
- { say: "hey whats up", expect: chat }
- { say: "remind me to renew my license", expect: question }
- { say: "remind me feb 30 to pay the water bill", expect: question }
- { say: "remind me yesterday at 3pm to send the w2", expect: question }
- { say: "remind me today at 8am to take vitamins", expect: question }
- { say: "remind me at 25:00 to check logs", expect: question }
- { say: "remind me sometime to clean the garage", expect: question }
- { say: "remind me tue or wed to call insurance", expect: question }
- { say: "remind me friday feb 13 to get cash", expect: question }
- { say: "remind me when i get home to grab the charger", expect: question }
- { say: "remind me to look at issue 1430", expect: question }
- { say: "remind me every so often to back up my phone", expect: question }
- { say: "call mom", expect: question }
- { say: "order me a large pepperoni", expect: question }
- { say: "email dave the q4 numbers", expect: question }
- { say: "play some lofi", expect: question }
- { say: "set thermostat to 68 at 6pm", expect: question }
- { say: "cancel it", expect: question }
- {
    say: "cancel the call one",
    before: ["remind me today at 16:00 to call the bank", "remind me on Monday at 14:00 to call the vet"],
    expect: question,
  }
- { say: "move it", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: question }
- { say: "lmk when the price drops under 200", expect: question }
- {
    say: "hiya could you remind me at 3 to pick the kids up from school please x",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "kids",
  }
- {
    say: "remind me at half 4 to put the jacket potatoes in",
    expect: reminder,
    at: "2027-02-10 16:30",
    about: "jacket potatoes",
  }
- {
    say: "ooh before i forget, remind me tomorrow morning to sign alfies permission slip",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "permission slip",
  }
- {
    say: "can you remind me to ring the surgery at 8.30 tomorrow morning, ta",
    expect: reminder,
    at: "2027-02-11 08:30",
    about: "ring the surgery",
  }
- {
    say: "please dont let me forget to put the bins out tonight 🙈",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "bins",
  }
- {
    say: "give me a nudge in 40 mins to hang the washing out would you",
    expect: reminder,
    at: "2027-02-10 12:40",
    about: "washing",
  }
- {
    say: "on saturday at 10 remind me to wrap the present for evies 7th birthday",
    expect: reminder,
    at: "2027-02-13 10:00",
    about: "7th birthday",
  }
- {
    say: "would you mind reminding me on friday to cancel the milk",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "cancel the milk",
  }
- {
    say: "remind me at quarter past 5 to stop at the chemist for calpol",
    expect: reminder,
    at: "2027-02-10 17:15",
    about: "chemist",
  }
- {
    say: "remind me on the 22nd to pay £12.50 for the year 4 trip",
    expect: reminder,
    at: "2027-02-22 09:00",
    about: "year 4 trip",
  }
- {
    say: "ive got parents evening tomorrow, can you remind me tomorrow at 5pm to dig out the school report",
    expect: reminder,
    at: "2027-02-11 17:00",
    about: "school report",
  }
- {
    say: "remind me this evening to ask poppy why her jumper is in lost property again 🙄",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "jumper",
  }
- { say: "pls remind me 2moro at 2 to chase the plumber", expect: reminder, at: "2027-02-11 14:00", about: "plumber" }
- {
    say: "remind me in an hour and a half to take the chicken out of the freezer",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "chicken",
  }
- {
    say: "sorry me again! remind me sunday afternoon to iron the uniforms",
    expect: reminder,
    at: "2027-02-14 15:00",
    about: "uniforms",
  }
- {
    say: "could you pop a reminder in for 3rd march at 11am for the boiler service",
    expect: reminder,
    at: "2027-03-03 11:00",
    about: "boiler service",
  }
- { say: "remind me to renew the car tax on 25/2 please", expect: reminder, at: "2027-02-25 09:00", about: "car tax" }
- { say: "remind me at ten to 3 to grab the scooter", expect: reminder, at: "2027-02-10 14:50", about: "scooter" }
- {
    say: "remind me a week on friday at 6pm to pay the childminder",
    expect: reminder,
    at: "2027-02-19 18:00",
    about: "childminder",
  }
- {
    say: "i must remember to ring nan at 7 tonight, can you remind me",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "ring nan",
  }
- {
    say: "remind me tomorrow evening to label every bit of alfies pe kit",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "pe kit",
    asks: true,
  }
- {
    say: "reminde me on monday mornign to book the mot",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "book the mot",
  }
- {
    say: "in twenty minutes remind me to check the flapjacks!!",
    expect: reminder,
    at: "2027-02-10 12:20",
    about: "flapjacks",
  }
- { say: "be a love and remind me at 6 to run the bath", expect: reminder, at: "2027-02-10 18:00", about: "bath" }
- {
    say: "remind me at midday tomorrow to book a table for 6 at the red lion",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "table for 6",
  }
- {
    say: "can u remind me on tues to rsvp for the wedding on 12th june",
    expect: reminder,
    at: "2027-02-16 09:00",
    about: "12th june",
  }
- {
    say: "remind me in a fortnight at 10am to chase up the passports",
    expect: reminder,
    at: "2027-02-24 10:00",
    about: "passports",
  }
- { say: "tooth fairy!!! 🧚 remind me at 10 tonight", expect: reminder, at: "2027-02-10 22:00", about: "tooth fairy" }
- {
    say: "remind me to take the parcel round to number 11 at half past six this evening",
    expect: reminder,
    at: "2027-02-10 18:30",
    about: "number 11",
  }
- {
    say: "right, remind me friday at 7.45am that its non uniform day",
    expect: reminder,
    at: "2027-02-12 07:45",
    about: "non uniform",
  }
- {
    say: "i need reminding on the 1st of march about the world book day costume",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "world book day",
  }
- {
    say: "remind me in a couple of hours to switch the slow cooker down",
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "slow cooker",
  }
- {
    say: "give us a shout at 2.20 to leave for the assembly",
    expect: reminder,
    at: "2027-02-10 14:20",
    about: "assembly",
  }
- {
    say: "remind me tomorrow to get 4 pints of milk and 2 loaves thank youuu",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "4 pints of milk",
  }
- {
    say: "hello! please can you remind me this sat at quarter to 9 in the morning to find the shin pads ⚽",
    expect: reminder,
    at: "2027-02-13 08:45",
    about: "shin pads",
  }
- {
    say: "remind me on valentines day to hide the card in toms coat ❤️",
    expect: reminder,
    at: "2027-02-14 09:00",
    about: "card",
    asks: true,
  }
- {
    say: "remind me at 8pm to watch call the midwife",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "call the midwife",
  }
- {
    say: "remind me weds 17th at 4 o clock about poppys grade 2 piano exam",
    expect: reminder,
    at: "2027-02-17 16:00",
    about: "piano exam",
  }
- {
    say: "remind me in quarter of an hour to wake the baby",
    expect: reminder,
    at: "2027-02-10 12:15",
    about: "wake the baby",
  }
- {
    say: "could you remind me to email mrs patel tomorrow at 1 about the lost reading book",
    expect: reminder,
    at: "2027-02-11 13:00",
    about: "mrs patel",
  }
- {
    say: "brain like a sieve today 😂 remind me at five to top up the dinner money",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "dinner money",
  }
- {
    say: "remind me on 27th march at 9pm that the clocks go forward",
    expect: reminder,
    at: "2027-03-27 21:00",
    about: "clocks",
  }
- {
    say: "remind me a week today to take the library books back",
    expect: reminder,
    at: "2027-02-17 09:00",
    about: "library books",
  }
- {
    say: "remind me tomoz at 7am to make the packed lunches",
    expect: reminder,
    at: "2027-02-11 07:00",
    about: "packed lunches",
  }
- {
    say: "remind me at 9 tonight to change the beds for sundays visitors",
    expect: reminder,
    at: "2027-02-10 21:00",
    about: "change the beds",
  }
- {
    say: "set me a reminder for thursday 18 feb 10.15 to take biscuit to the groomers 🐶",
    expect: reminder,
    at: "2027-02-18 10:15",
    about: "groomers",
  }
- {
    say: "remind me this arvo to order the forget me not seeds",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "forget me not",
  }
- {
    say: "ooh sorry, tomorrow at half ten please",
    before: ["remind me to ring the optician"],
    expect: reminder,
    at: "2027-02-11 10:30",
    about: "optician",
  }
- {
    say: "erm lets say 6ish",
    before: ["remind me to feed the guinea pigs"],
    expect: reminder,
    at: "2027-02-10 18:00",
    about: "guinea pigs",
  }
- {
    say: "saturday morning would be great thanks",
    before: ["remind me to post the birthday card"],
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "birthday card",
  }
- {
    say: "oh and remind me at 4 to wash the swimming towels too",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: reminder,
    at: "2027-02-10 16:00",
    about: "swimming towels",
  }
- { say: "remind me demain à 18h to ring the gite people", expect: reminder, at: "2027-02-11 18:00", about: "gite" }
- {
    say: "remind me am freitag um 8 uhr to take the cake to kita please",
    expect: reminder,
    at: "2027-02-12 08:00",
    about: "cake",
  }
- {
    say: "remind me domani alle 11 to do my italian homework 🇮🇹",
    expect: reminder,
    at: "2027-02-11 11:00",
    about: "italian homework",
  }
- {
    say: "remind me to facetime auntie sue heute abend um 7",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "auntie sue",
  }
- {
    say: "can you remind me every tuesday at 7pm to put the recycling out please",
    expect: schedule,
    next: ["2027-02-16 19:00", "2027-02-23 19:00"],
    about: "recycling",
  }
- {
    say: "every weekday at quarter to 3 remind me about the school run",
    expect: schedule,
    next: ["2027-02-10 14:45", "2027-02-11 14:45"],
    about: "school run",
  }
- {
    say: "remind me every morning at half 7 to give alfie his inhaler",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
    about: "inhaler",
  }
- {
    say: "id love it if you could send me the news from https://example.com/uk-news every day at 7am",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    about: "example.com/uk-news",
  }
- {
    say: "remind me on mondays and thursdays at 8am to pack the pe bags",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-15 08:00"],
    about: "pe bags",
  }
- {
    say: "every sunday evening remind me to do the online shop 🛒",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "online shop",
  }
- {
    say: "could you remind me on the 20th of each month to do the dogs flea treatment",
    expect: schedule,
    next: ["2027-02-20 09:00", "2027-03-20 09:00"],
    about: "flea treatment",
  }
- {
    say: "remind me each night at 8.30 to fill in the reading diary, i keep forgetting",
    expect: schedule,
    next: ["2027-02-10 20:30", "2027-02-11 20:30"],
    about: "reading diary",
  }
- {
    say: "poppys poorly 🤒 remind me every 4 hours to check her temperature",
    expect: schedule,
    next: ["2027-02-10 16:00", "2027-02-10 20:00"],
    about: "temperature",
  }
- {
    say: "remind me fortnightly at 7pm starting monday 15th feb to put the garden bin out",
    expect: schedule,
    next: ["2027-02-15 19:00", "2027-03-01 19:00"],
    about: "garden bin",
  }
- {
    say: "pocket money! remind me every saturday at 10 please",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-20 10:00"],
    about: "pocket money",
  }
- {
    say: "remind me monday to friday at 8.10am to fill the water bottles",
    expect: schedule,
    next: ["2027-02-11 08:10", "2027-02-12 08:10"],
    about: "water bottles",
  }
- {
    say: "every friday at 5pm tell the team to remember their boots",
    expect: schedule,
    next: ["2027-02-12 17:00", "2027-02-19 17:00"],
    about: "boots",
  }
- {
    say: "please remind me on the last day of every month to read the meters",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-31 09:00"],
    about: "meters",
  }
- {
    say: "remind me every year on 14th april that its mum and dads anniversary",
    expect: schedule,
    next: ["2027-04-14 09:00", "2028-04-14 09:00"],
    about: "anniversary",
  }
- {
    say: "remind me evey wednesday at half 5 about brownies",
    expect: schedule,
    next: ["2027-02-10 17:30", "2027-02-17 17:30"],
    about: "brownies",
  }
- {
    say: "can you take a screenshot of https://example.com/school/menu every monday morning for me",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "example.com/school/menu",
  }
- {
    say: "remind me twice a day at 9am and 6pm to put alfies eczema cream on",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 09:00"],
    about: "eczema cream",
  }
- {
    say: "every sat and sun at 4pm nag me about homework lol",
    expect: schedule,
    next: ["2027-02-13 16:00", "2027-02-14 16:00"],
    about: "homework",
  }
- {
    say: "remind me the first thursday of every month at 6.45pm about book club 🍷",
    expect: schedule,
    next: ["2027-03-04 18:45", "2027-04-01 18:45"],
    about: "book club",
  }
- {
    say: "from now on remind me at 10pm every night to stop scrolling and go to bed",
    expect: schedule,
    next: ["2027-02-10 22:00", "2027-02-11 22:00"],
    about: "stop scrolling",
  }
- {
    say: "remind me once a week on a friday afternoon to clean out the hamster",
    expect: schedule,
    next: ["2027-02-12 15:00", "2027-02-19 15:00"],
    about: "hamster",
  }
- {
    say: "could you keep an eye on https://example.com/pushchair and let me know if it goes below £180",
    expect: watch,
    url: "https://example.com/pushchair",
    below: 180,
  }
- {
    say: 'let me know when https://example.com/swim-lessons says "spaces available" pretty please',
    expect: watch,
    url: "https://example.com/swim-lessons",
    appears: "spaces available",
  }
- {
    say: "can you tell me if anything changes on https://example.com/school/term-dates, thanks x",
    expect: watch,
    url: "https://example.com/school/term-dates",
  }
- {
    say: 'give me a shout when https://example.com/panto stops saying "sold out"',
    expect: watch,
    url: "https://example.com/panto",
    disappears: "sold out",
  }
- {
    say: "im after this for alfies birthday https://example.com/lego/60380 tell me when its under 45 quid",
    expect: watch,
    url: "https://example.com/lego/60380",
    below: 45,
    asks: true,
  }
- {
    say: "please watch https://example.com/ferry-fares and warn me if the price goes over 320",
    expect: watch,
    url: "https://example.com/ferry-fares",
    above: 320,
  }
- {
    say: "if the word closed appears on https://example.com/school/snow let me know straight away ❄️",
    expect: watch,
    url: "https://example.com/school/snow",
    appears: "closed",
    asks: true,
  }
- {
    say: "would you keep checking https://example.com/allotments and tell me when its updated",
    expect: watch,
    url: "https://example.com/allotments",
  }
- {
    say: "can you let the team know im stuck at the school gates and will be 15 mins late",
    expect: task,
    executor: messaging,
  }
- {
    say: "please tell the team saturdays match is cancelled, pitch is waterlogged ☔",
    expect: task,
    executor: messaging,
  }
- {
    say: "send a message to the team saying thanks every one for the lovely flowers",
    expect: task,
    executor: messaging,
  }
- {
    say: "tomorrow at 8am could you message the team that im working from home",
    expect: task,
    executor: messaging,
    at: "2027-02-11 08:00",
  }
- { say: "drop the team a line to say remember the raffle money", expect: task, executor: messaging }
- { say: "ask the team why the hall is locked would you", expect: task, executor: messaging, asks: true }
- { say: "pop fish fingers on the shopping list please", expect: task, executor: file }
- { say: "were out of loo roll again, can you add it to the shopping list", expect: task, executor: file }
- { say: "add size 5 nappies and 2 tins of beans to my shopping list ta", expect: task, executor: file }
- { say: "stick cancel the gym membership on my to do list", expect: task, executor: file }
- { say: "jot this down in my notes: the stop cock is under the stairs", expect: task, executor: file }
- { say: "could you add after eights to the shoping list 😋", expect: task, executor: file, asks: true }
- {
    say: "can you make a new file called party-ideas.md saying soft play, pirate cake, 10 kids max",
    expect: task,
    executor: file,
  }
- { say: "put sort out the loft on the todo list, ill get to it one day", expect: task, executor: file, asks: true }
- {
    say: "could you take a screenshot of https://example.com/school/newsletter for me please",
    expect: task,
    executor: browser,
  }
- { say: "send me a screen shot of https://example.com/bus/stop-14 would you", expect: task, executor: browser }
- {
    say: "at 6 this evening can you screenshot https://example.com/raffle-results 🤞",
    expect: task,
    executor: browser,
    at: "2027-02-10 18:00",
  }
- { say: "can i have a picture of what https://example.com/pta looks like now", expect: task, executor: browser }
- { say: "could you fix the broken contact link in the pta website repo please", expect: task, executor: code }
- { say: "in the repository can you change the year in the footer from 2026 to 2027", expect: task, executor: code }
- { say: "the cancel button on the booking form doesnt work, can you fix the code", expect: task, executor: code }
- {
    say: "can you have a look in my notes and see what i wrote about the cornwall cottage",
    expect: task,
    executor: research,
    asks: true,
  }
- { say: "whats on the shopping list at the mo?", expect: task, executor: research }
- {
    say: "i cant remember the lasagne recipe, is it in my notes anywhere",
    expect: task,
    executor: research,
    asks: true,
  }
- { say: "do my notes say why we switched energy supplier", expect: task, executor: research }
- {
    say: "oh actually cancel that sorry, theyve just rung",
    before: ["remind me tomorrow at 10:00 to ring the school"],
    expect: cancelled,
    about: "school",
  }
- {
    say: "can you get rid of the dentist one please",
    before: ["remind me tomorrow at 10:00 to see the dentist", "remind me today at 17:00 to buy stamps"],
    expect: cancelled,
    about: "dentist",
  }
- {
    say: "never mind, toms doing it",
    before: ["remind me today at 15:00 to collect the parcel"],
    expect: cancelled,
    about: "parcel",
  }
- {
    say: "you can stop reminding me about the antibiotics now, all finished 🎉",
    before: ["remind me every day at 08:00 to give the antibiotics"],
    expect: cancelled,
    about: "antibiotics",
  }
- {
    say: "no need to remind me about the stamps any more",
    before: ["remind me today at 17:00 to buy stamps"],
    expect: cancelled,
    about: "stamps",
  }
- {
    say: "scrap that, sorry!",
    before: ["remind me on Friday at 14:00 to bake the scones"],
    expect: cancelled,
    about: "scones",
  }
- {
    say: "shes given up ballet so please delete that reminder",
    before: ["remind me every Saturday at 09:00 to take Poppy to ballet"],
    expect: cancelled,
    about: "ballet",
  }
- {
    say: "bin the hairdresser reminder would you",
    before: ["remind me on Monday at 11:00 to ring the hairdresser", "remind me tomorrow at 16:00 to buy cat food"],
    expect: cancelled,
    about: "hairdresser",
  }
- {
    say: "dont bother with the cat food one, found some in the garage",
    before: ["remind me tomorrow at 16:00 to buy cat food"],
    expect: cancelled,
    about: "cat food",
  }
- {
    say: "please could you cancel fridays reminder",
    before: ["remind me on Friday at 14:00 to bake the scones", "remind me on Monday at 11:00 to ring the hairdresser"],
    expect: cancelled,
    about: "scones",
  }
- {
    say: "forget about the window cleaner reminder, hes been",
    before: ["remind me tomorrow at 12:00 to text the window cleaner"],
    expect: cancelled,
    about: "window cleaner",
  }
- {
    say: "can you stop sending me the news please its too depressing",
    before: ["every weekday at 08:00 send me the news from https://example.com/news"],
    expect: cancelled,
    about: "news",
    asks: true,
  }
- {
    say: "whoops canel that last one x",
    before: ["remind me today at 17:00 to buy stamps", "remind me today at 18:00 to defrost the mince"],
    expect: cancelled,
    about: "mince",
  }
- {
    say: "take the playdate reminder off, theyve all got chickenpox",
    before: ["remind me on Saturday at 14:00 to go to the playdate"],
    expect: cancelled,
    about: "playdate",
  }
- {
    say: "sorry can you make that half 11 instead",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: moved,
    about: "dentist",
    at: "2027-02-11 11:30",
  }
- {
    say: "the dentist has been moved to monday at 3.45, can you change the reminder",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: moved,
    about: "dentist",
    at: "2027-02-15 15:45",
    asks: true,
  }
- {
    say: "could you push it back an hour, running behind as usual 🙃",
    before: ["remind me today at 15:00 to collect the parcel"],
    expect: moved,
    about: "parcel",
    at: "2027-02-10 16:00",
  }
- {
    say: "snooze that till this evening please",
    before: ["remind me today at 13:00 to fold the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-10 19:00",
  }
- {
    say: "oops i meant saturday not friday, same time",
    before: ["remind me on Friday at 14:00 to bake the scones"],
    expect: moved,
    about: "scones",
    at: "2027-02-13 14:00",
  }
- {
    say: "can we do the vitamins one at 7.30am from now on",
    before: ["remind me every day at 08:00 to hand out the vitamins"],
    expect: moved,
    about: "vitamins",
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
  }
- {
    say: "bring the stamps one forward by half an hour would you",
    before: ["remind me today at 17:00 to buy stamps", "remind me tomorrow at 16:00 to buy cat food"],
    expect: moved,
    about: "stamps",
    at: "2027-02-10 16:30",
  }
- {
    say: "please change the ballet reminder to every sunday at 10am",
    before: ["remind me every Saturday at 09:00 to take Poppy to ballet"],
    expect: moved,
    about: "ballet",
    next: ["2027-02-14 10:00", "2027-02-21 10:00"],
  }
- {
    say: "hmm actually tomorrow afternoon would be better",
    before: ["remind me today at 14:00 to hoover the car"],
    expect: moved,
    about: "hoover",
    at: "2027-02-11 15:00",
  }
- {
    say: "can you shift the hairdresser one to the 23rd at 2pm ta",
    before: ["remind me on Monday at 11:00 to ring the hairdresser"],
    expect: moved,
    about: "hairdresser",
    at: "2027-02-23 14:00",
  }
- {
    say: "not now love, snooze it til quarter to 2",
    before: ["remind me today at 12:05 to empty the dishwasher"],
    expect: moved,
    about: "dishwasher",
    at: "2027-02-10 13:45",
  }
- {
    say: "put that off by a week please",
    before: ["remind me tomorrow at 12:00 to text the window cleaner"],
    expect: moved,
    about: "window cleaner",
    at: "2027-02-18 12:00",
  }
- {
    say: "its half term so can you pause the school run reminder please",
    before: ["remind me every weekday at 14:45 to do the school run"],
    expect: paused,
    about: "school run",
  }
- {
    say: "could you suspend the ballet one for now, ill tell you when shes back",
    before: ["remind me every Saturday at 09:00 to take Poppy to ballet"],
    expect: paused,
    about: "ballet",
    asks: true,
  }
- {
    say: "were back! please start the school run reminders again",
    before: ["remind me every weekday at 14:45 to do the school run", "pause the school run reminder"],
    expect: resumed,
    about: "school run",
  }
- {
    say: "can you resume the vitamins one now thank you",
    before: ["remind me every day at 08:00 to hand out the vitamins", "pause the vitamins reminder"],
    expect: resumed,
    about: "vitamins",
  }
- { say: "can you remember that alfies shoe size is 13 now", expect: remembered, about: "shoe size" }
- { say: "please remember poppys teacher is called mr okafor", expect: remembered, about: "okafor" }
- { say: "just so you know, the spare key is with jean at number 9", expect: remembered, about: "spare key" }
- { say: "remember that grandads birthday is 6th october 🎂", expect: remembered, about: "6th october" }
- { say: "evie cant have nuts, remember that for me would you", expect: remembered, about: "nuts" }
- { say: "for future reference our bus stop is the one on mill lane", expect: remembered, about: "mill lane" }
- {
    say: "you can forget the shed code, weve changed the lock",
    before: ["remember that the shed code is 2580"],
    expect: forgotten,
    about: "shed",
  }
- {
    say: "please forget what i told you about the babysitter",
    before: ["remember that our babysitter is Chloe"],
    expect: forgotten,
    about: "babysitter",
  }
- {
    say: "oh thats wrong, dont remember that",
    before: ["remember that the nursery closes at 17:30"],
    expect: forgotten,
    about: "nursery",
  }
- {
    say: "whats the shed code again? mind has gone blank",
    before: ["remember that the shed code is 2580"],
    expect: recalled,
    about: "2580",
  }
- {
    say: "do you remember who our babysitter is",
    before: ["remember that our babysitter is Chloe"],
    expect: recalled,
    about: "chloe",
  }
- {
    say: "can you remind me where the spare key is",
    before: ["remember that the spare key is under the blue pot"],
    expect: recalled,
    about: "blue pot",
  }
- {
    say: "when is nans birthday, i did tell you",
    before: ["remember that Nan's birthday is 19 August"],
    expect: recalled,
    about: "august",
  }
- {
    say: "what did i say my library card number was",
    before: ["remember that my library card number is 730516", "remember that the shed code is 2580"],
    expect: recalled,
    about: "730516",
  }
- { say: "is there anything youre waiting on me for?", expect: waiting }
- { say: "whats still outstanding love", expect: waiting }
- {
    say: "have i got any reminders coming up",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: waiting,
  }
- { say: "so what have you been up to today then, what got done", expect: report }
- { say: "can you give me a quick rundown of what youve done this week", expect: report }
- { say: "what did you do for me yesterday", expect: report }
- { say: "oh no why didnt that work", expect: why }
- { say: "how come the last one failed? 😕", expect: why }
- { say: "what on earth went wrong there", expect: why }
- { say: "just out of interest how much have you cost me so far", expect: cost }
- { say: "dare i ask what youve spent this month 😬", expect: cost }
- {
    say: "can you show me all my repeating reminders please",
    before: ["remind me every day at 08:00 to hand out the vitamins"],
    expect: schedules,
  }
- { say: "what schedules have i got set up, ive lost track", expect: schedules }
- { say: "which things do you send me regularly", expect: schedules }
- { say: "sorry im new to this, what sort of things can you do?", expect: help }
- { say: "how does this work then", expect: help }
- { say: "thanks so much youre a star ⭐", expect: chat }
- { say: "hello lovely", expect: chat }
- { say: "ta very much x", before: ["remind me today at 17:00 to buy stamps"], expect: chat }
- { say: "brill, cheers", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: chat }
- { say: "good afternoon! hope youre well", expect: chat }
- { say: "okey dokey", expect: chat }
- { say: "night night 😴", expect: chat }
- { say: "aw thank you, dont know what id do without you", expect: chat, asks: true }
- { say: "thats perfect 😊", before: ["remind me every day at 08:00 to hand out the vitamins"], expect: chat }
- { say: "thanks for the reminder!", expect: chat }
- { say: "oh can you remind me to get the costume down from the loft", expect: question }
- { say: "remind me on 31st april to book the bouncy castle", expect: question }
- { say: "remind me on 29th feb 2027 to pay for gymnastics please", expect: question }
- { say: "could you remind me at 9 this morning to ring the nursery", expect: question }
- { say: "remind me last friday to send the form back", expect: question }
- { say: "remind me at some point to descale the kettle", expect: question }
- { say: "remind me nearer the time about the easter bonnet", expect: question }
- { say: "remind me on monday 16th february about the nit comb", expect: question }
- { say: "can you remind me when the kids are asleep to wrap the presents", expect: question }
- { say: "remind me to get a card for olivers 40th", expect: question }
- { say: "remind me tomorrow at 4 please x", expect: question }
- { say: "remind me now and again to water the orchid", expect: question }
- { say: "can you ring the doctors for me and get an appointment", expect: question }
- { say: "could you buy some more dishwasher tablets off amazon", expect: question }
- { say: "please email the school and say alfies off sick today", expect: question }
- { say: "put the frozen soundtrack on would you 🎶", expect: question }
- { say: "turn the heating up its freezing in here", expect: question }
- {
    say: "cancel the swimming one please",
    before:
      ["remind me tomorrow at 16:00 to pack the swimming bag", "remind me on Monday at 10:00 to pay for swimming"],
    expect: question,
  }
- {
    say: "can we do that one a different day",
    before: ["remind me on Friday at 14:00 to bake the scones"],
    expect: question,
  }
- { say: "keep an eye on the price of those wellies for me", expect: question }
- { say: "Remind me at 4 to ring the merchants", expect: reminder, at: "2027-02-10 16:00", about: "merchants" }
- {
    say: "remind me tomorrow at 7am to put the long ladder on the van",
    expect: reminder,
    at: "2027-02-11 07:00",
    about: "ladder",
  }
- {
    say: "I'm under a sink at the minute remind me in half an hour to ring Dave back",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "Dave",
  }
- { say: "Remind me Friday to invoice Mrs Patterson", expect: reminder, at: "2027-02-12 09:00", about: "Patterson" }
- {
    say: "can you remind me tonight to charge the drill batteries they were both flat this morning",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "batteries",
  }
- { say: "Remind me to move the van in 50 minutes", expect: reminder, at: "2027-02-10 12:50", about: "van" }
- {
    say: "Just been round to see the Becker job. Remind me tomorrow evening to write up the quote.",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "quote",
  }
- {
    say: "remind me Monday morning to chase the scaffolder",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "scaffolder",
  }
- {
    say: "Set a reminder for 2.30 this afternoon to check the pressure gauge",
    expect: reminder,
    at: "2027-02-10 14:30",
    about: "pressure",
  }
- {
    say: "don't let me forget to get flowers for Sue on Saturday morning",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "flowers",
  }
- { say: "remind me on the 25th to do the VAT return", expect: reminder, at: "2027-02-25 09:00", about: "VAT" }
- {
    say: "right remind me at half past three to turn the water back on for the upstairs flat",
    expect: reminder,
    at: "2027-02-10 15:30",
    about: "water",
  }
- { say: "Remind me in 2 hours to check the silicone", expect: reminder, at: "2027-02-10 14:00", about: "silicone" }
- { say: "Remind me to order the skip next week", expect: reminder, at: "2027-02-15 09:00", about: "skip" }
- {
    say: "remind me to pick up the radiators tomorrow at 8 because they won't hold them any longer",
    expect: reminder,
    at: "2027-02-11 08:00",
    about: "radiators",
  }
- { say: "Give me a nudge at 5 to get diesel", expect: reminder, at: "2027-02-10 17:00", about: "diesel" }
- {
    say: "The renewal letter has come through so remind me on the 1st of March to sort the van insurance",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "insurance",
  }
- {
    say: "remind me Sunday evening to sort my receipts out",
    expect: reminder,
    at: "2027-02-14 19:00",
    about: "receipts",
  }
- { say: "Reminder tomorrow 10.15 meet the surveyor", expect: reminder, at: "2027-02-11 10:15", about: "surveyor" }
- {
    say: "remind me in three days to see if the screed has dried",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "screed",
  }
- {
    say: "Could you remind me at 6 o'clock to phone Mum please",
    expect: reminder,
    at: "2027-02-10 18:00",
    about: "Mum",
  }
- {
    say: "I need to drop the keys back to the letting agent on Friday at 3 can you remind me",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "keys",
  }
- { say: "remind me at the weekend to clear out the lockup", expect: reminder, at: "2027-02-13 09:00", about: "lockup" }
- {
    say: "Remind me tomorrow afternoon about the shower tray",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "shower tray",
  }
- {
    say: "remind me in ten minutes to check that joint for drips",
    expect: reminder,
    at: "2027-02-10 12:10",
    about: "joint",
  }
- {
    say: "Tuesday at 11 remind me to ring the accountant",
    expect: reminder,
    at: "2027-02-16 11:00",
    about: "accountant",
  }
- {
    say: "Kevin's still got my core drill remind me tomorrow morning to ask Kevin for it back",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "Kevin",
  }
- {
    say: "Remind me at 9 tonight to put my overalls in the dryer",
    expect: reminder,
    at: "2027-02-10 21:00",
    about: "overalls",
  }
- {
    say: "remind me in two weeks to follow up on the bungalow estimate",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "bungalow",
  }
- {
    say: "Remind me to get my prescription at quarter to five, the chemist shuts early today",
    expect: reminder,
    at: "2027-02-10 16:45",
    about: "prescription",
  }
- {
    say: "put a reminder in for March 9th at 8am van service",
    expect: reminder,
    at: "2027-03-09 08:00",
    about: "van service",
  }
- {
    say: "Remind me this evening to send the photos to the landlord",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "photos",
  }
- {
    say: "okay so tomorrow at 6:45 in the morning remind me to grab the dust sheets out of the garage",
    expect: reminder,
    at: "2027-02-11 06:45",
    about: "dust sheets",
  }
- { say: "remind me in an hour to eat my sandwiches", expect: reminder, at: "2027-02-10 13:00", about: "sandwiches" }
- {
    say: "Remind me Friday at 2 to take the breaker back to the hire shop or I'll get charged for the weekend",
    expect: reminder,
    at: "2027-02-12 14:00",
    about: "breaker",
  }
- {
    say: "I need a reminder on Monday at 7:30am to pick up the apprentice",
    expect: reminder,
    at: "2027-02-15 07:30",
    about: "apprentice",
  }
- {
    say: "remind me by the end of the day to put the copper order in",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "copper",
  }
- {
    say: "My knee's playing up again. Remind me tomorrow to book the physio",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "physio",
  }
- { say: "remind me the day after tomorrow to pay the tiler", expect: reminder, at: "2027-02-12 09:00", about: "tiler" }
- {
    say: "Remind me 19 Feb at 1pm about the site meeting",
    expect: reminder,
    at: "2027-02-19 13:00",
    about: "site meeting",
  }
- {
    say: "remind me in an hour and a half to do the grouting",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "grouting",
  }
- { say: "Ring the building inspector, remind me at 3", expect: reminder, at: "2027-02-10 15:00", about: "inspector" }
- {
    say: "can you remind me Saturday at 10 to take the scrap down the yard cheers",
    expect: reminder,
    at: "2027-02-13 10:00",
    about: "scrap",
  }
- { say: "Remind me tomorrow at midday to text Mr Singh", expect: reminder, at: "2027-02-11 12:00", about: "Singh" }
- {
    say: "they're saying frost overnight so remind me at 8 p.m. to cover the windscreen",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "windscreen",
  }
- {
    say: "remind me on Thursday the 18th to get a birthday card for Ellie",
    expect: reminder,
    at: "2027-02-18 09:00",
    about: "birthday card",
  }
- { say: "Remind me at 1 to top up the parking", expect: reminder, at: "2027-02-10 13:00", about: "parking" }
- {
    say: "remind me to get PTFE tape flux and some 15 mil elbows tomorrow at 7:30",
    expect: reminder,
    at: "2027-02-11 07:30",
    about: "PTFE tape",
  }
- {
    say: "Please remind me on 6 April to get the flue analyser calibrated",
    expect: reminder,
    at: "2027-04-06 09:00",
    about: "analyser",
  }
- {
    say: "remind me Monday afternoon that the bath is being delivered",
    expect: reminder,
    at: "2027-02-15 15:00",
    about: "bath",
  }
- {
    say: "just had the woman from the cafe on the phone remind me at 4:15 to go and look at her dishwasher",
    expect: reminder,
    at: "2027-02-10 16:15",
    about: "dishwasher",
  }
- { say: "Remind me in 20 mins to bleed the rads", expect: reminder, at: "2027-02-10 12:20", about: "rads" }
- {
    say: "remind me a week today to check the deposit has gone in",
    expect: reminder,
    at: "2027-02-17 09:00",
    about: "deposit",
  }
- {
    say: "Give us a shout at 5:30 to lock the side gate so their dog doesn't get out",
    expect: reminder,
    at: "2027-02-10 17:30",
    about: "side gate",
  }
- { say: "Remind me tomorrow night at 7 about darts", expect: reminder, at: "2027-02-11 19:00", about: "darts" }
- {
    say: "Remind me every morning at 7 to take my blood pressure tablet",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    about: "tablet",
  }
- {
    say: "remind me every Friday at 4 to send out the invoices",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "invoices",
  }
- {
    say: "I keep forgetting to write it down so remind me every weekday at 5:30pm to log my mileage",
    expect: schedule,
    next: ["2027-02-10 17:30", "2027-02-11 17:30"],
    about: "mileage",
  }
- {
    say: "Every Monday morning remind me to check the oil and tyres",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "tyres",
  }
- {
    say: "remind me on the first of every month to pay the lockup rent",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "rent",
  }
- {
    say: "remind me every night at 9 to get the tools out of the van there's been break-ins round here",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "tools",
  }
- {
    say: "Bins out every Tuesday at 7pm, remind me",
    expect: schedule,
    next: ["2027-02-16 19:00", "2027-02-23 19:00"],
    about: "Bins",
  }
- {
    say: "can you remind me every Sunday evening to go through the diary",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "diary",
  }
- {
    say: "Remind me Mondays and Thursdays at 8am to do my back stretches",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-15 08:00"],
    about: "stretches",
  }
- {
    say: "send me the news from https://example.com/news every morning at 6:30",
    expect: schedule,
    next: ["2027-02-11 06:30", "2027-02-12 06:30"],
    about: "news",
  }
- {
    say: "Remind me daily at 1pm to stop for lunch",
    expect: schedule,
    next: ["2027-02-10 13:00", "2027-02-11 13:00"],
    about: "lunch",
  }
- {
    say: "the accountant's been moaning at me remind me on the 28th of each month to send her the bank statements",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-28 09:00"],
    about: "statements",
  }
- {
    say: "remind me every Saturday at 10 to wash the van",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-20 10:00"],
    about: "van",
  }
- {
    say: "Set up a reminder for every Thursday at 3pm to do Liam's wages",
    expect: schedule,
    next: ["2027-02-11 15:00", "2027-02-18 15:00"],
    about: "wages",
  }
- {
    say: "Monday to Friday at 6:45am remind me to fill my flask",
    expect: schedule,
    next: ["2027-02-11 06:45", "2027-02-12 06:45"],
    about: "flask",
  }
- {
    say: "remind me every evening to put the batteries on charge",
    expect: schedule,
    next: ["2027-02-10 19:00", "2027-02-11 19:00"],
    about: "batteries",
  }
- {
    say: "Remind me to chase late payers every Wednesday at 10am",
    expect: schedule,
    next: ["2027-02-17 10:00", "2027-02-24 10:00"],
    about: "late payers",
  }
- {
    say: "I'd like the news from https://example.com/trade-news every Friday at 6pm please",
    expect: schedule,
    next: ["2027-02-12 18:00", "2027-02-19 18:00"],
    about: "news",
  }
- {
    say: "remind me every 2 hours to put my eye drops in",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "eye drops",
  }
- {
    say: "Remind me on the 15th of every month at 6pm to put the tax money aside so I don't spend it",
    expect: schedule,
    next: ["2027-02-15 18:00", "2027-03-15 18:00"],
    about: "tax money",
  }
- {
    say: "from now on every day at half past four remind me to confirm the next day's customers",
    expect: schedule,
    next: ["2027-02-10 16:30", "2027-02-11 16:30"],
    about: "customers",
  }
- {
    say: "remind me to ring Dad on Sundays at 11",
    expect: schedule,
    next: ["2027-02-14 11:00", "2027-02-21 11:00"],
    about: "Dad",
  }
- {
    say: "Tell me when https://example.com/tools/combi-drill drops below 180",
    expect: watch,
    url: "https://example.com/tools/combi-drill",
    below: 180,
  }
- {
    say: "my old one's on its last legs keep an eye on https://example.com/press-tool and let me know if it goes under 900 euros",
    expect: watch,
    url: "https://example.com/press-tool",
    below: 900,
  }
- {
    say: "Let me know when https://example.com/parts/diverter-valve says in stock",
    expect: watch,
    url: "https://example.com/parts/diverter-valve",
    appears: "in stock",
  }
- {
    say: "watch https://example.com/merchants/price-list for any changes",
    expect: watch,
    url: "https://example.com/merchants/price-list",
  }
- {
    say: "tell me if the price on https://example.com/scrap/copper goes above 8 I've got a load to weigh in",
    expect: watch,
    url: "https://example.com/scrap/copper",
    above: 8,
  }
- {
    say: "Can you tell me when https://example.com/work-boots stops saying sold out",
    expect: watch,
    url: "https://example.com/work-boots",
    disappears: "sold out",
  }
- {
    say: "Waiting on the council for the extension job. Let me know if https://example.com/planning/4482 changes",
    expect: watch,
    url: "https://example.com/planning/4482",
  }
- {
    say: "https://example.com/courses/heat-pumps message me when places available shows up on there",
    expect: watch,
    url: "https://example.com/courses/heat-pumps",
    appears: "places available",
  }
- { say: "Look in my files and tell me what I quoted Henderson for the bathroom", expect: task, executor: research }
- { say: "what does https://example.com/manuals/combi-30 say about fault code F22", expect: task, executor: research }
- {
    say: "I haven't got my glasses can you give me a quick summary of https://example.com/regs/update",
    expect: task,
    executor: research,
  }
- { say: "check my documents what's the excess on my public liability", expect: task, executor: research }
- {
    say: "What time do they open on Saturday https://example.com/merchants/opening-hours",
    expect: task,
    executor: research,
  }
- { say: "Search my notes for which boiler I fitted at Mill Lane", expect: task, executor: research }
- {
    say: "read https://example.com/warranty and tell me if labour is covered because the customer's asking",
    expect: task,
    executor: research,
  }
- { say: "Change the call out charge to 75 in my website code", expect: task, executor: code }
- { say: "a customer says the contact form is broken can you fix it in the website repo", expect: task, executor: code }
- { say: "Fix the VAT rounding bug in the invoice script", expect: task, executor: code }
- { say: "Screenshot https://example.com/order/5521", expect: task, executor: browser }
- { say: "take a screenshot of https://example.com/reviews I want to show Sue", expect: task, executor: browser }
- { say: "go on https://example.com/delivery/771 and click confirm delivery", expect: task, executor: browser }
- {
    say: "Get me a screenshot of https://example.com/traffic tomorrow at 7am",
    expect: task,
    executor: browser,
    at: "2027-02-11 07:00",
  }
- { say: "Tell the team I'm running 20 minutes late", expect: task, executor: messaging }
- {
    say: "message the team the water's off at the mains so nobody touch the stopcock",
    expect: task,
    executor: messaging,
  }
- { say: "Just spoke to the customer. Let the team know we can park on the drive", expect: task, executor: messaging }
- {
    say: "tomorrow at 7am send the team a message saying bring your hard hats",
    expect: task,
    executor: messaging,
    at: "2027-02-11 07:00",
  }
- { say: "At 4 tell the team to start packing up", expect: task, executor: messaging, at: "2027-02-10 16:00" }
- { say: "can you ask the team who's got the laser level", expect: task, executor: messaging, asks: true }
- { say: "Add 22mm couplers to the materials list", expect: task, executor: file, asks: true }
- { say: "put tea bags and milk on the shopping list", expect: task, executor: file }
- { say: "just used the last one add hacksaw blades to my van stock list", expect: task, executor: file }
- {
    say: "Write a file called becker job with two radiators one towel rail and a day and a half labour",
    expect: task,
    executor: file,
    asks: true,
  }
- { say: "stick loose toilet seat on the snag list", expect: task, executor: file }
- {
    say: "Cancel the dentist reminder",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "dentist",
  }
- {
    say: "she's paid now so you can cancel the reminder about Patterson",
    before: ["remind me on Friday at 09:00 to chase Mrs Patterson"],
    expect: cancelled,
    about: "Patterson",
  }
- {
    say: "scrap the skip reminder",
    before: ["remind me on Monday at 09:00 to order the skip"],
    expect: cancelled,
    about: "skip",
  }
- {
    say: "Stop reminding me about the antibiotics I've finished them",
    before: ["remind me every day at 08:00 to take the antibiotics"],
    expect: cancelled,
    about: "antibiotics",
  }
- {
    say: "actually cancel that",
    before: ["remind me today at 16:00 to ring the merchants"],
    expect: cancelled,
    about: "merchants",
  }
- {
    say: "Don't need the diesel reminder any more",
    before: ["remind me today at 17:00 to get diesel"],
    expect: cancelled,
    about: "diesel",
  }
- {
    say: "delete the one about the scaffolder",
    before: ["remind me tomorrow at 09:00 to ring the scaffolder", "remind me on Friday at 15:00 to return the keys"],
    expect: cancelled,
    about: "scaffolder",
  }
- {
    say: "Job's fallen through. Get rid of the reminder for the bungalow quote",
    before: ["remind me tomorrow at 19:00 to write the bungalow quote"],
    expect: cancelled,
    about: "bungalow",
  }
- {
    say: "no need to remind me about the radiators Liam's picked them up",
    before: ["remind me tomorrow at 08:00 to collect the radiators"],
    expect: cancelled,
    about: "radiators",
    asks: true,
  }
- {
    say: "Can you take the mileage reminder off for good please",
    before: ["remind me every day at 18:00 to log the mileage"],
    expect: cancelled,
    about: "mileage",
  }
- {
    say: "cancel my 3 o'clock reminder",
    before: ["remind me today at 15:00 to ring the inspector", "remind me today at 18:00 to phone Mum"],
    expect: cancelled,
    about: "inspector",
  }
- {
    say: "Forget the reminder about the flowers, got them already",
    before: ["remind me on Saturday at 09:00 to buy flowers"],
    expect: cancelled,
    about: "flowers",
  }
- {
    say: "remove the darts reminder",
    before: ["remind me every Thursday at 19:00 to go to darts"],
    expect: cancelled,
    about: "darts",
  }
- {
    say: "right I've just been and paid the tiler so cancel that reminder",
    before: ["remind me on Friday at 12:00 to pay the tiler"],
    expect: cancelled,
    about: "tiler",
  }
- {
    say: "Move the dentist reminder to 11",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: moved,
    about: "dentist",
    at: "2027-02-11 11:00",
  }
- {
    say: "this job's dragging on push the merchants reminder back an hour",
    before: ["remind me today at 15:00 to ring the merchants"],
    expect: moved,
    about: "merchants",
    at: "2027-02-10 16:00",
  }
- {
    say: "sorry make that half past five",
    before: ["remind me today at 17:00 to get diesel"],
    expect: moved,
    about: "diesel",
    at: "2027-02-10 17:30",
  }
- {
    say: "Change the surveyor reminder to Friday at 2",
    before: ["remind me tomorrow at 10:00 to meet the surveyor"],
    expect: moved,
    about: "surveyor",
    at: "2027-02-12 14:00",
  }
- {
    say: "can you move the skip one to Monday at 8am they can't do this week",
    before: ["remind me tomorrow at 09:00 to clear the drive for the skip"],
    expect: moved,
    about: "skip",
    at: "2027-02-15 08:00",
  }
- {
    say: "change my tablets reminder to 6:30 every morning",
    before: ["remind me every day at 07:00 to take the tablets"],
    expect: moved,
    about: "tablets",
    next: ["2027-02-11 06:30", "2027-02-12 06:30"],
  }
- {
    say: "Bring the keys reminder forward half an hour",
    before: ["remind me on Friday at 15:00 to return the keys"],
    expect: moved,
    about: "keys",
    at: "2027-02-12 14:30",
  }
- {
    say: "I won't get to it today put the quote reminder off till tomorrow evening",
    before: ["remind me today at 19:00 to write the quote"],
    expect: moved,
    about: "quote",
    at: "2027-02-11 19:00",
    asks: true,
  }
- {
    say: "snooze the Dave reminder till 2",
    before: ["remind me today at 12:15 to ring Dave"],
    expect: moved,
    about: "Dave",
    at: "2027-02-10 14:00",
  }
- {
    say: "Make the invoices reminder every Thursday at 5pm instead",
    before: ["remind me every Friday at 16:00 to send the invoices"],
    expect: moved,
    about: "invoices",
    next: ["2027-02-11 17:00", "2027-02-18 17:00"],
  }
- {
    say: "Garage just rang. Move the van service reminder to Tuesday same time",
    before: ["remind me on Monday at 08:00 to go to the van service"],
    expect: moved,
    about: "van service",
    at: "2027-02-16 08:00",
  }
- {
    say: "reschedule the accountant reminder for tomorrow at 3",
    before: ["remind me today at 16:00 to ring the accountant", "remind me on Saturday at 10:00 to take the scrap in"],
    expect: moved,
    about: "accountant",
    at: "2027-02-11 15:00",
  }
- {
    say: "van's in the garage so pause the mileage reminder",
    before: ["remind me every day at 18:00 to log the mileage"],
    expect: paused,
    about: "mileage",
  }
- {
    say: "Put the stretches reminder on hold for now",
    before: ["remind me every day at 07:00 to do the stretches"],
    expect: paused,
    about: "stretches",
  }
- {
    say: "I'm back at work now turn the flask reminder back on",
    before: ["remind me every day at 06:45 to fill the flask", "pause the flask reminder"],
    expect: resumed,
    about: "flask",
  }
- {
    say: "Start the tablets reminder again please",
    before: ["remind me every day at 22:00 to take the tablets", "pause the tablets reminder"],
    expect: resumed,
    about: "tablets",
  }
- { say: "Remember the key safe at Mill Lane is 2958", expect: remembered, about: "2958" }
- { say: "remember that Mrs Patterson's stopcock is behind the washing machine", expect: remembered, about: "stopcock" }
- {
    say: "I can never find this when they ask so remember my trade account number is 60417",
    expect: remembered,
    about: "60417",
    asks: true,
  }
- { say: "Can you remember that the van takes 5W30 oil", expect: remembered, about: "5W30" }
- { say: "for future reference the caretaker at the school is called Norbert", expect: remembered, about: "Norbert" }
- { say: "Keep in mind Liam is at college on Tuesdays", expect: remembered, about: "college" }
- { say: "Forget the gate code", before: ["remember that the gate code is 1966"], expect: forgotten, about: "gate" }
- {
    say: "we've finished that job now so you can forget the key safe number",
    before: ["remember that the key safe number is 2958"],
    expect: forgotten,
    about: "key safe",
  }
- {
    say: "delete what I told you about my day rate it's out of date",
    before: ["remember that my day rate is 320"],
    expect: forgotten,
    about: "day rate",
    asks: true,
  }
- { say: "What's the gate code", before: ["remember that the gate code is 1966"], expect: recalled, about: "1966" }
- {
    say: "I'm stood at the counter what's my trade account number",
    before: ["remember that my trade account number is 60417"],
    expect: recalled,
    about: "60417",
  }
- {
    say: "where did I say the spare van key was",
    before: ["remember that the spare van key is in the biscuit tin"],
    expect: recalled,
    about: "biscuit tin",
  }
- {
    say: "Remind me what the caretaker's called",
    before: ["remember that the caretaker is called Norbert"],
    expect: recalled,
    about: "Norbert",
  }
- {
    say: "what oil does the van take again",
    before: ["remember that the van takes 5W30 oil"],
    expect: recalled,
    about: "5W30",
  }
- { say: "just stopped for a brew what's still outstanding", expect: waiting }
- { say: "have you got anything waiting for me to okay", expect: waiting }
- { say: "What have you done today", expect: report }
- { say: "I've had no signal all morning give me a rundown of what you've done", expect: report }
- { say: "what did you get done yesterday", expect: report }
- { say: "Why didn't that work", expect: why }
- { say: "what went wrong with the last one", expect: why }
- { say: "the lads never got that message why did it fail", expect: why }
- { say: "I'm doing the books what have I spent on you so far", expect: cost }
- { say: "What repeating reminders have I got", expect: schedules }
- { say: "show me everything that repeats I've lost track", expect: schedules }
- { say: "list my regular reminders", expect: schedules }
- { say: "my daughter put this on my phone what can you actually do", expect: help }
- { say: "Cheers", expect: chat }
- { say: "thanks mate", expect: chat }
- { say: "Afternoon", expect: chat }
- { say: "Right you are", expect: chat }
- { say: "lovely job thank you", before: ["remind me tomorrow at 08:00 to collect the radiators"], expect: chat }
- { say: "ok", expect: chat }
- { say: "Hello there", expect: chat }
- { say: "that's all for now speak later", expect: chat }
- { say: "Nice one, ta", before: ["remember that the gate code is 1966"], expect: chat }
- { say: "Remind me to ring the plasterer", expect: question }
- { say: "remind me tomorrow at 8", expect: question }
- { say: "Phone Dave for me I'm driving", expect: question }
- { say: "email the invoice to Mrs Patterson", expect: question }
- { say: "we're nearly out order me ten lengths of 15 mil copper from the merchants", expect: question }
- { say: "Turn the heating on at home", expect: question }
- {
    say: "cancel the reminder",
    before:
      [
        "remind me tomorrow at 09:00 to ring the scaffolder",
        "remind me on Friday at 15:00 to return the keys",
        "remember that the gate code is 1966",
      ],
    expect: question,
  }
- { say: "Move the dentist reminder", before: ["remind me tomorrow at 10:00 to see the dentist"], expect: question }
- { say: "let me know when that drill comes down in price", expect: question }
- { say: "Send the team a message", expect: question }
- { say: "remind me to take the old cylinder away when I've finished this job", expect: question }
- { say: "Set a reminder", expect: question }
- { say: "remind me every so often to check the van stock", expect: question }
- { say: "Text Sue and tell her I'll be late home", expect: question }
- { say: "pay the tiler 400 out of the business account", expect: question }
- { say: "can you remind me to um hang on", expect: question }
- { say: "Take a screenshot of that page", expect: question }
- {
    say: "move the quote reminder to Monday",
    before:
      [
        "remind me tomorrow at 19:00 to write the kitchen quote",
        "remind me on Friday at 19:00 to write the bathroom quote",
      ],
    expect: question,
  }
- { say: "Remind me on the 30th of February to renew the parking permit", expect: question }
- { say: "remind me Thursday or Friday to get the gas bottle swapped not sure which yet", expect: question }
- { say: "remind me tmrw at 8 to print my lab report", expect: reminder, at: "2027-02-11 08:00", about: "lab report" }
- {
    say: "Could you please remind me on Friday at 2:30 PM to send the roadmap to Priya?",
    expect: reminder,
    at: "2027-02-12 14:30",
    about: "roadmap",
  }
- { say: "Please make a screenshot from https://example.com/status", expect: task, executor: browser }
- {
    say: "The doctor has put me on new tablets. Please remind me every morning at 8 to take them with breakfast.",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "breakfast",
  }
- {
    say: "Please let the team know that the design review has been moved to the large conference room.",
    expect: task,
    executor: messaging,
  }
- {
    say: "push the laundry one to 7pm",
    before: ["remind me today at 17:00 to do the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-10 19:00",
  }
- {
    say: "I've just put a loaf in the oven. Remind me in 40 minutes to take the bread out.",
    expect: reminder,
    at: "2027-02-10 12:40",
    about: "bread",
  }
- { say: "Why the last task is failed?", expect: why }
- {
    say: "Remind me please tomorrow at 14:00 to restart the staging server",
    expect: reminder,
    at: "2027-02-11 14:00",
    about: "staging server",
  }
- { say: "Would you be able to book me a flight to Chicago for next Tuesday?", expect: question }
- { say: "ty!!", expect: chat }
- {
    say: "I'm standing at the shed and my mind has gone blank. What is the padlock code?",
    before: ["remember that my padlock code is 2856"],
    expect: recalled,
    about: "2856",
  }
- {
    say: "I would like a reminder every Monday at 9:30 AM to review the metrics dashboard.",
    expect: schedule,
    next: ["2027-02-15 09:30", "2027-02-22 09:30"],
    about: "metrics dashboard",
  }
- {
    say: 'Watch https://example.com/health and inform me when the word "degraded" appears',
    expect: watch,
    url: "https://example.com/health",
    appears: "degraded",
  }
- { say: "btw remember my student id is 5820417", expect: remembered, about: "5820417" }
- { say: "It's turned rather chilly in here. Could you put the heating up a bit?", expect: question }
- {
    say: "Please cancel my reminder about the vendor call.",
    before: ["remind me tomorrow at 11:00 to join the vendor call"],
    expect: cancelled,
    about: "vendor call",
  }
- { say: "ping me in 20 min to check the dryer", expect: reminder, at: "2027-02-10 12:20", about: "dryer" }
- {
    say: "Each working day at 8:45 remind me to check the backup logs",
    expect: schedule,
    next: ["2027-02-11 08:45", "2027-02-12 08:45"],
    about: "backup logs",
  }
- {
    say: "The collection is early tomorrow, so please remind me tonight to put the bins out.",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "bins",
  }
- { say: "In the repository please change the default timeout from 30 to 60 seconds", expect: task, executor: code }
- { say: "add oat milk n ramen to my shopping list", expect: task, executor: file }
- { say: "My granddaughter set this up for me and I'm new to it. What sort of things can you do?", expect: help }
- {
    say: "Please remind me to approve the expense reports by EOD.",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "expense reports",
    asks: true,
  }
- {
    say: "nvm cancel the gym reminder",
    before: ["remind me today at 18:00 to go to the gym"],
    expect: cancelled,
    about: "gym",
  }
- { say: "Remember that the spare switch is in rack 14", expect: remembered, about: "rack 14" }
- {
    say: "Could you move my budget reminder to Friday at 3 PM, please?",
    before: ["remind me tomorrow at 10:00 to review the budget"],
    expect: moved,
    about: "budget",
    at: "2027-02-12 15:00",
  }
- {
    say: "My sister turns eighty on the 23rd of February. Would you remind me that morning to ring Margaret?",
    expect: reminder,
    at: "2027-02-23 09:00",
    about: "Margaret",
  }
- { say: "Please put me a reminder for the certificate", expect: question }
- { say: "Thank you so much, that's very helpful.", expect: chat }
- {
    say: "every tues at 6pm remind me abt volleyball",
    expect: schedule,
    next: ["2027-02-16 18:00", "2027-02-23 18:00"],
    about: "volleyball",
  }
- { say: "We've nearly run out, so please add tea bags to the shopping list.", expect: task, executor: file }
- {
    say: "Would you keep an eye on https://example.com/standing-desk and let me know if the price drops below $400?",
    expect: watch,
    url: "https://example.com/standing-desk",
    below: 400,
  }
- { say: "remind me later", expect: question }
- {
    say: "After 2 hours remind me to check the disk usage on db-02",
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "disk usage",
  }
- {
    say: "The surgery rang and changed my appointment. Please move the doctor reminder to 11:30 tomorrow.",
    before: ["remind me tomorrow at 10:00 to see the doctor"],
    expect: moved,
    about: "doctor",
    at: "2027-02-11 11:30",
  }
- { say: "need a reminder fri 4pm to submit the stats hw", expect: reminder, at: "2027-02-12 16:00", about: "stats hw" }
- {
    say: "Delete the reminder about firewall, it is not needed anymore",
    before: ["remind me on Friday at 10:00 to update the firewall"],
    expect: cancelled,
    about: "firewall",
  }
- {
    say: "Can you set a reminder for tomorrow morning to follow up with Legal about the contract?",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "contract",
  }
- {
    say: "Remind me on Saturday at 10 to take the library books back, they're nearly overdue.",
    expect: reminder,
    at: "2027-02-13 10:00",
    about: "library books",
  }
- { say: "Please remember that our Q2 launch codename is Bluebird.", expect: remembered, about: "Bluebird" }
- {
    say: "lmk when https://example.com/headphones goes under 80",
    expect: watch,
    url: "https://example.com/headphones",
    below: 80,
  }
- {
    say: "On 15.02 at 10:00 remind me to rotate the API keys",
    expect: reminder,
    at: "2027-02-15 10:00",
    about: "API keys",
  }
- { say: "Good afternoon, I hope you are keeping well.", expect: chat }
- { say: "Send to the team that the deploy is finished and all is green", expect: task, executor: messaging }
- { say: "dont let me forget to call mom tonight", expect: reminder, at: "2027-02-10 20:00", about: "call mom" }
- {
    say: "Could you read https://example.com/blog/pricing-update and summarize the key points for me?",
    expect: task,
    executor: research,
  }
- {
    say: "Joan has a cold and isn't coming, so you can cancel the reminder about the scones.",
    before: ["remind me tomorrow at 09:00 to bake the scones"],
    expect: cancelled,
    about: "scones",
  }
- { say: "wat can u even do", expect: help }
- {
    say: "Please postpone the migration reminder by 2 hours",
    before: ["remind me today at 15:00 to start the migration"],
    expect: moved,
    about: "migration",
    at: "2027-02-10 17:00",
  }
- {
    say: "I have a one-on-one with Marcus at 3 today. Could you remind me 15 minutes before?",
    expect: reminder,
    at: "2027-02-10 14:45",
    about: "Marcus",
  }
- {
    say: "I keep forgetting the poor things. Remind me every Sunday at 10 to water the geraniums.",
    expect: schedule,
    next: ["2027-02-14 10:00", "2027-02-21 10:00"],
    about: "geraniums",
  }
- {
    say: "Send me the news from https://example.com/security every day at 07:30",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
    about: "example.com/security",
  }
- { say: "lol ok", expect: chat }
- { say: "Please email the updated slide deck to Jennifer in Finance.", expect: question }
- {
    say: "The man is coming to service the boiler. Remind me tomorrow at half past eight in the morning to unlock the side gate.",
    expect: reminder,
    at: "2027-02-11 08:30",
    about: "side gate",
  }
- { say: "remind me 2 email prof weber on mon", expect: reminder, at: "2027-02-15 09:00", about: "prof weber" }
- {
    say: "I need reminder today 16:30 for write the handover notes",
    expect: reminder,
    at: "2027-02-10 16:30",
    about: "handover notes",
  }
- {
    say: "Every Friday at 4 PM, please remind me to write the weekly status update.",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "status update",
  }
- { say: "Could you phone the chemist for me and ask whether my prescription is ready?", expect: question }
- { say: "tldr this pls https://example.com/articles/photosynthesis", expect: task, executor: research }
- {
    say: "In case I lose the bit of paper, please remember that my bus pass number is 773104.",
    expect: remembered,
    about: "773104",
  }
- { say: "Is there anything that's waiting on my approval right now?", expect: waiting }
- {
    say: "Tell me if something changes on the page https://example.com/changelog",
    expect: watch,
    url: "https://example.com/changelog",
  }
- {
    say: "I'd appreciate a reminder on March 3rd at 11 AM to renew our Figma licenses.",
    expect: reminder,
    at: "2027-03-03 11:00",
    about: "Figma",
  }
- { say: "can u order me a pizza", expect: question }
- {
    say: "I'm going to have a little lie down. Give me a nudge at 3 to bring the washing in.",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "washing",
  }
- { say: "Ok, understood. Thanks", expect: chat }
- {
    say: "remind me to take my iron pill everyday at 9pm",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "iron pill",
  }
- {
    say: "I've already sent the survey, so you can go ahead and delete that reminder.",
    before: ["remind me today at 16:00 to send the survey"],
    expect: cancelled,
    about: "survey",
  }
- { say: "Can you look in my files which port is using the monitoring agent?", expect: task, executor: research }
- { say: "That last thing I asked for doesn't seem to have worked. What went wrong?", expect: why }
- {
    say: "essay due sun, remind me sat afternoon to proofread it",
    expect: reminder,
    at: "2027-02-13 15:00",
    about: "proofread",
  }
- { say: 'Please add "dark mode for the admin console" to my feature ideas list.', expect: task, executor: file }
- {
    say: "The window cleaner likes to be paid monthly. Remind me on the first of every month to leave his envelope out.",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "envelope",
  }
- {
    say: "Remind me on Friday in the morning to patch the kernel on the workers",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "kernel",
  }
- {
    say: "actually make it 11",
    before: ["remind me tomorrow at 10:00 to meet the tutor"],
    expect: moved,
    about: "tutor",
    at: "2027-02-11 11:00",
  }
- {
    say: "Would you mind reminding me in half an hour to pick up my lunch order?",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "lunch order",
  }
- {
    say: "Change the time of the reminder please",
    before: ["remind me tomorrow at 10:00 to check the replicas", "remind me on Friday at 14:00 to clean the registry"],
    expect: question,
  }
- {
    say: "Please remind me next Tuesday at 2 about my eye test, it's at the optician on the high street.",
    expect: reminder,
    at: "2027-02-16 14:00",
    about: "eye test",
  }
- { say: "What you did today?", expect: report }
- {
    say: "Could you please send me the headlines from https://example.com/tech-news every weekday at 8 AM?",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "example.com/tech-news",
  }
- { say: "That's lovely, thank you very much.", expect: chat }
- { say: "in 3 days remind me to cancel my free trial", expect: reminder, at: "2027-02-13 12:00", about: "free trial" }
- {
    say: "Every 6 hours remind me to look on the queue size",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 00:00"],
    about: "queue size",
  }
- {
    say: "I'm after a new kettle but it's too dear at the moment. Tell me if https://example.com/kettle goes below 35 euros.",
    expect: watch,
    url: "https://example.com/kettle",
    below: 35,
  }
- { say: "y did that fail", expect: why }
- {
    say: "Can you tell me what my frequent flyer number is?",
    before: ["remember that my frequent flyer number is KD48213"],
    expect: recalled,
    about: "KD48213",
  }
- { say: 'Fix please the typo in README of my repo, it says "recieve"', expect: task, executor: code }
- {
    say: "get rid of the flashcards reminder pls",
    before: ["remind me every day at 19:00 to do the flashcards"],
    expect: cancelled,
    about: "flashcards",
  }
- { say: "I mustn't forget Harold's birthday. Please set a reminder for it.", expect: question }
- {
    say: "Next week, please remind me to schedule the customer interviews.",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "customer interviews",
  }
- {
    say: "The maintenance is cancelled, so remove also the reminder for it",
    before: ["remind me on Saturday at 22:00 to start the maintenance"],
    expect: cancelled,
    about: "maintenance",
    asks: true,
  }
- { say: "study group @ 5 today remind me", expect: reminder, at: "2027-02-10 17:00", about: "study group" }
- {
    say: "The print is too small for me on this page. Can you tell me what the opening hours are? https://example.com/garden-centre",
    expect: task,
    executor: research,
  }
- {
    say: "I'm running behind today. Could you push the release notes reminder back by 30 minutes?",
    before: ["remind me today at 14:00 to draft the release notes"],
    expect: moved,
    about: "release notes",
    at: "2027-02-10 14:30",
  }
- {
    say: "turn the stretching reminder back on",
    before: ["remind me every day at 07:30 to do the stretching", "pause the stretching reminder"],
    expect: resumed,
    about: "stretching",
  }
- {
    say: "Day after tomorrow at 11:00 remind me about the call with datacenter",
    expect: reminder,
    at: "2027-02-12 11:00",
    about: "datacenter",
  }
- { say: "Could you send a quick message to the team for me?", expect: question }
- {
    say: "The grandchildren are coming for Sunday lunch. Remind me on Saturday evening to take the lamb out of the freezer.",
    expect: reminder,
    at: "2027-02-13 19:00",
    about: "lamb",
  }
- {
    say: "whats the wifi pw again",
    before: ["remember that the wifi password is mango882"],
    expect: recalled,
    about: "mango882",
  }
- {
    say: "Put on pause the alerts reminder, I am in vacation",
    before: ["remind me every day at 09:00 to review the alerts"],
    expect: paused,
    about: "alerts",
    asks: true,
  }
- {
    say: "Please don't let me forget to pick up the dry cleaning at 5:45 this evening.",
    expect: reminder,
    at: "2027-02-10 17:45",
    about: "dry cleaning",
  }
- {
    say: "I've finished the course of antibiotics now, so please stop reminding me about them.",
    before: ["remind me every day at 08:00 to take the antibiotics"],
    expect: cancelled,
    about: "antibiotics",
  }
- { say: "tell the team im gonna be 10 min late", expect: task, executor: messaging }
- { say: "How much have you cost me so far this month?", expect: cost }
- {
    say: "Tonight at 23:00 I must switch the DNS, please remind me",
    expect: reminder,
    at: "2027-02-10 23:00",
    about: "DNS",
  }
- {
    say: "There's a programme about canals I'd like to see. Remind me at a quarter to nine tonight to put the television on.",
    expect: reminder,
    at: "2027-02-10 20:45",
    about: "television",
  }
- { say: "Would you please take a screenshot of https://example.com/pricing for me?", expect: task, executor: browser }
- {
    say: "mon and thurs at 7am remind me to go for a run",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-15 07:00"],
    about: "run",
    asks: true,
  }
- {
    say: "We've moved the spare key, so you can forget what I told you about it.",
    before: ["remember that the spare key is under the blue flowerpot"],
    expect: forgotten,
    about: "spare key",
  }
- { say: 'Open https://example.com/demo and click on the button "Show details"', expect: task, executor: browser }
- {
    say: "I no longer need the daily standup reminder. Could you remove it?",
    before: ["remind me every day at 09:15 to join the standup"],
    expect: cancelled,
    about: "standup",
  }
- { say: "remind me to text jake back", expect: question }
- {
    say: "Change the tickets reminder to every day at 10:30 instead of 9",
    before: ["remind me every day at 09:00 to triage the tickets"],
    expect: moved,
    about: "tickets",
    next: ["2027-02-11 10:30", "2027-02-12 10:30"],
  }
- { say: "I've been out at the allotment all morning. What have you done today?", expect: report }
- {
    say: "Tomorrow at noon, could you remind me to share the sprint goals with Dana?",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "sprint goals",
  }
- {
    say: "set a reminder 4 this wknd to clean the bathroom",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "bathroom",
    asks: true,
  }
- {
    say: "The car insurance runs out next month. Please remind me on 8 March to get some quotes.",
    expect: reminder,
    at: "2027-03-08 09:00",
    about: "quotes",
  }
- {
    say: "Make a reminder for every Wednesday at 15:00 to test the restore procedure",
    expect: schedule,
    next: ["2027-02-10 15:00", "2027-02-17 15:00"],
    about: "restore procedure",
  }
- {
    say: "I'm back from my trip, so please resume the timesheet reminder.",
    before: ["remind me every day at 17:00 to fill in the timesheet", "pause the timesheet reminder"],
    expect: resumed,
    about: "timesheet",
  }
- { say: "Write a file todo.txt with the text: replace disk in node 3", expect: task, executor: file }
- { say: "anything waiting on me rn?", expect: waiting }
- {
    say: "Ten is a bit late for me these days. Could you change the pills reminder to 9 in the evening?",
    before: ["remind me every day at 22:00 to take the pills"],
    expect: moved,
    about: "pills",
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
  }
- { say: "remind me in an hr to leave for chem", expect: reminder, at: "2027-02-10 13:00", about: "chem" }
- { say: "Could you set up a recurring reminder for me to check in with Sales?", expect: question }
- {
    say: "Which is the IP of the jump host?",
    before: ["remember that the jump host IP is 192.0.2.15"],
    expect: recalled,
    about: "192.0.2.15",
  }
- { say: "Right you are.", expect: chat }
- {
    say: "Please remind me two weeks from today to check on the beta feedback.",
    expect: reminder,
    at: "2027-02-24 09:00",
    about: "beta feedback",
  }
- {
    say: "tell me when https://example.com/tickets stops saying sold out",
    expect: watch,
    url: "https://example.com/tickets",
    disappears: "sold out",
  }
- {
    say: "I like to read something with my morning tea. Please send me the news from https://example.com/local-news at 7 every morning.",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    about: "example.com/local-news",
  }
- { say: "How much money was spent for the tasks this week?", expect: cost }
- {
    say: 'In our repository, could you change the signup button label from "Submit" to "Get started"?',
    expect: task,
    executor: code,
  }
- {
    say: "already paid rent u can delete that reminder",
    before: ["remind me on Friday at 09:00 to pay the rent"],
    expect: cancelled,
    about: "rent",
  }
- {
    say: "Please remind to me in 45 minutes that I check the cron job",
    expect: reminder,
    at: "2027-02-10 12:45",
    about: "cron job",
  }
- {
    say: "I can't make the bowls match, I'm afraid. Please tell the team that I'm away on Saturday.",
    expect: task,
    executor: messaging,
  }
- {
    say: "On the 15th of every month at 10 AM, please remind me to update the OKR tracker.",
    expect: schedule,
    next: ["2027-02-15 10:00", "2027-03-15 10:00"],
    about: "OKR tracker",
  }
- { say: "Can you call to the on-call engineer by phone? It is urgent", expect: question }
- { say: "feb 19 remind me to register for exams", expect: reminder, at: "2027-02-19 09:00", about: "exams" }
- {
    say: "Peter next door is away for a couple of days. Remind me tomorrow afternoon to feed his cat.",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "cat",
  }
- { say: "do my notes say anything abt when the bio midterm is? check my files", expect: task, executor: research }
- {
    say: "The physio says to rest my knee for now. Please pause the exercises reminder until I tell you otherwise.",
    before: ["remind me every day at 10:00 to do the exercises"],
    expect: paused,
    about: "exercises",
  }
- {
    say: "Set reminder: 2027-02-18 06:30, failover test",
    expect: reminder,
    at: "2027-02-18 06:30",
    about: "failover test",
  }
- { say: "Could you give me a summary of what you've done today?", expect: report }
- {
    say: "cancel it",
    before:
      [
        "remind me tomorrow at 10:00 to see the dentist",
        "remind me on Friday at 15:00 to return the calculator",
        "remember that my seminar room is B12",
      ],
    expect: forgotten,
    about: "seminar room",
  }
- {
    say: "I need to call the pediatrician tomorrow at 8:15 AM. Can you remind me?",
    expect: reminder,
    at: "2027-02-11 08:15",
    about: "pediatrician",
  }
- {
    say: "I've parked on a meter in town. Please remind me in an hour and a half to move the car.",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "car",
  }
- {
    say: "Stop to remind me about the temperature",
    before:
      ["remind me every day at 08:00 to check the temperature", "remind me on Friday at 16:00 to send the invoice"],
    expect: cancelled,
    about: "temperature",
  }
- {
    say: "forget my bike lock combo, got a new lock",
    before: ["remember that my bike lock combo is 9031"],
    expect: forgotten,
    about: "bike lock",
  }
- {
    say: "Please notify me whenever anything changes on https://example.com/competitor/features.",
    expect: watch,
    url: "https://example.com/competitor/features",
  }
- {
    say: "We have a new plumber, a very nice young man. Please make a note that the plumber's name is Stefan Vogel.",
    expect: remembered,
    about: "Stefan Vogel",
  }
- {
    say: "All the Mondays at 11:00 remind me to update the on-call calendar",
    expect: schedule,
    next: ["2027-02-15 11:00", "2027-02-22 11:00"],
    about: "on-call calendar",
    asks: true,
  }
- {
    say: "tmrw evening remind me to buy a bday gift for lena",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "bday gift",
  }
- {
    say: "Tomorrow at 9 AM, please send the team a message saying that the sprint demo starts at 11.",
    expect: task,
    executor: messaging,
    at: "2027-02-11 09:00",
  }
- { say: "I've rather lost track. Which reminders do I have that repeat?", expect: schedules }
- { say: "Please monitor the page and say me when it is changed", expect: question }
- {
    say: "Kindly remind me this afternoon to prepare the agenda for the retro.",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "agenda",
  }
- {
    say: "weekdays 7:45am remind me to pack my charger",
    expect: schedule,
    next: ["2027-02-11 07:45", "2027-02-12 07:45"],
    about: "charger",
  }
- {
    say: "It's our anniversary on Sunday. Remind me on Friday morning to order some flowers for Anne.",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "flowers",
  }
- {
    say: "Can you remember me on Monday at 8 to ask Tomasz about the VPN access?",
    expect: reminder,
    at: "2027-02-15 08:00",
    about: "VPN access",
  }
- {
    say: "Please forget my parking spot, since I've been assigned a different one.",
    before: ["remember that my parking spot is C42"],
    expect: forgotten,
    about: "parking spot",
  }
- { say: "I'd like to order another bag of compost, the same as last time. Can you buy it for me?", expect: question }
- { say: "what recurring stuff do i have set up", expect: schedules }
- {
    say: "Alert me when the price on https://example.com/gpu-hourly is more than 3",
    expect: watch,
    url: "https://example.com/gpu-hourly",
    above: 3,
  }
- { say: "heyy", expect: chat }
- {
    say: "Could you reschedule the hiring reminder for Monday? The same time is fine.",
    before: ["remind me tomorrow at 14:00 to finish the hiring plan"],
    expect: moved,
    about: "hiring",
    at: "2027-02-15 14:00",
  }
- {
    say: "Choir has started up again. Could you remind me on Thursdays at 6 to get my music ready?",
    expect: schedule,
    next: ["2027-02-11 18:00", "2027-02-18 18:00"],
    about: "music",
  }
- { say: "Add to the code a unit test for the function parse_config", expect: task, executor: code }
- { say: "Sounds good, thanks for your help!", expect: chat }
- { say: "remember that sam is allergic to peanuts", expect: remembered, about: "peanuts" }
- {
    say: "My son is driving me now, so I won't need the reminder to book a taxi.",
    before: ["remind me on Friday at 08:30 to book the taxi"],
    expect: cancelled,
    about: "taxi",
  }
- { say: "Remind me yesterday at 15:00 to close the incident", expect: question }
- {
    say: "Would you remind me every day at 12:30 to step away from my desk and take a walk?",
    expect: schedule,
    next: ["2027-02-10 12:30", "2027-02-11 12:30"],
    about: "walk",
  }
- { say: "can u remind me at 9 to upload the slides", expect: reminder, at: "2027-02-10 21:00", about: "slides" }
- {
    say: "I cannot today, move the reminder of RAID to tomorrow 9:30",
    before: ["remind me today at 16:00 to check the RAID"],
    expect: moved,
    about: "RAID",
    at: "2027-02-11 09:30",
  }
- {
    say: "I scanned the papers in last year. Could you look through my files and find out when the boiler warranty ends?",
    expect: task,
    executor: research,
  }
- {
    say: "scrap the haircut reminder im not going",
    before: ["remind me on Saturday at 11:00 to get a haircut", "remind me tomorrow at 18:00 to buy groceries"],
    expect: cancelled,
    about: "haircut",
  }
- {
    say: "Please set a reminder for the last day of February at 4 PM to submit my self-review.",
    expect: reminder,
    at: "2027-02-28 16:00",
    about: "self-review",
  }
- {
    say: "In 10 days remind me to delete the old snapshots",
    expect: reminder,
    at: "2027-02-20 12:00",
    about: "snapshots",
  }
- {
    say: "I've just sown the tomatoes on the windowsill. Remind me in a week to see whether the seedlings are up.",
    expect: reminder,
    at: "2027-02-17 12:00",
    about: "seedlings",
  }
- { say: "screenshot https://example.com/timetable for me plz", expect: task, executor: browser }
- { say: "There is something pending from my side?", expect: waiting }
- { say: "According to my files, what did we decide about the onboarding redesign?", expect: task, executor: research }
- {
    say: "The nurse wants me to keep a record. Remind me at 9am and 6pm every day to take my blood pressure.",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 09:00"],
    about: "blood pressure",
  }
- {
    say: "snooze the reading reminder 15 mins",
    before: ["remind me today at 12:10 to start the reading"],
    expect: moved,
    about: "reading",
    at: "2027-02-10 12:25",
  }
- { say: "Could you show me all of my recurring reminders, please?", expect: schedules }
- {
    say: "Read https://example.com/docs/upgrade and explain me what are the breaking changes",
    expect: task,
    executor: research,
  }
- { say: "Remind me on Friday, would you? I'm bound to forget otherwise.", expect: question }
- {
    say: "remind me every sun night at 8 to meal prep",
    expect: schedule,
    next: ["2027-02-14 20:00", "2027-02-21 20:00"],
    about: "meal prep",
  }
- { say: "Hello, good day", expect: chat }
- {
    say: "The offsite has been called off. Would you please cancel the catering reminder?",
    before:
      ["remind me on Monday at 10:00 to confirm the catering", "remind me tomorrow at 15:00 to review the mockups"],
    expect: cancelled,
    about: "catering",
  }
- {
    say: "I need to write to the doctor's office. Do you remember what my patient number is?",
    before: ["remember that my patient number is 60418"],
    expect: recalled,
    about: "60418",
  }
- { say: "send 15 bucks to nick for the uber", expect: question }
- {
    say: "Please every evening at 18:00 a reminder to lock the server room",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 18:00"],
    about: "server room",
  }
- {
    say: "Could you please move my reminder to a different day?",
    before: ["remind me tomorrow at 13:00 to review the wireframes"],
    expect: question,
  }
- {
    say: "It's going to pour tomorrow, so let's put the roses reminder off until Saturday at 11.",
    before: ["remind me tomorrow at 11:00 to prune the roses"],
    expect: moved,
    about: "roses",
    at: "2027-02-13 11:00",
  }
- { say: "reminder tmr 1:30pm office hrs w dr kim", expect: reminder, at: "2027-02-11 13:30", about: "office hrs" }
- {
    say: "Before the end of the day tomorrow I have to send the uptime report. Remind me tomorrow at 16h",
    expect: reminder,
    at: "2027-02-11 16:00",
    about: "uptime report",
    asks: true,
  }
- {
    say: "Hi there! Can you remind me on Thursday, February 18 at 10:30 AM to send the board pre-read? Thank you.",
    expect: reminder,
    at: "2027-02-18 10:30",
    about: "pre-read",
  }
- {
    say: "My daughter's train gets in this evening. Remind me at ten past six to leave for the station.",
    expect: reminder,
    at: "2027-02-10 18:10",
    about: "station",
  }
- {
    say: "Remind me to chase the Hartley invoice tomorrow arvo",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "Hartley",
  }
- { say: "remind me tmrw 5.45am to grab my lanyard", expect: reminder, at: "2027-02-11 05:45", about: "lanyard" }
- { say: "Please inform the team that today's sprint review is shifted to 4 PM.", expect: task, executor: messaging }
- {
    say: 'tell me when https://example.com/store/devkit stops saying "sold out". any decade now',
    expect: watch,
    url: "https://example.com/store/devkit",
    disappears: "sold out",
  }
- {
    say: "cancel the dentist one ive been put on a long day",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "dentist",
  }
- {
    say: "Kindly remind me by EOD to approve the timesheets.",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "timesheets",
  }
- {
    say: "remind me in 40 min to check if the lightmap bake finished or just died quietly",
    expect: reminder,
    at: "2027-02-10 12:40",
    about: "lightmap",
  }
- { say: "Chuck spray adhesive on the shopping list", expect: task, executor: file, asks: true }
- { say: "remind me to swap shifts with bex", expect: question }
- { say: "Good afternoon!", expect: chat }
- {
    say: "Can you push the moodboard reminder to Friday at 2? Client's running behind",
    before: ["remind me tomorrow at 11:00 to send the moodboard"],
    expect: moved,
    about: "moodboard",
    at: "2027-02-12 14:00",
  }
- {
    say: "the game crashes when you open the inventory on a ladder. fix that in the repo please",
    expect: task,
    executor: code,
  }
- {
    say: "iron tablet reminder evry day 7pm pls",
    expect: schedule,
    next: ["2027-02-10 19:00", "2027-02-11 19:00"],
    about: "iron tablet",
    asks: true,
  }
- {
    say: "Keep an eye on https://example.com/shop/drawing-tablet and give us a yell if it drops under $350",
    expect: watch,
    url: "https://example.com/shop/drawing-tablet",
    below: 350,
  }
- { say: "Please cancel my Friday flight to Hyderabad and get the refund processed.", expect: question }
- { say: "ok so why did that fail", expect: why }
- { say: "remeber my locker is 218 now", expect: remembered, about: "218" }
- {
    say: "Every weekday at 9:45 AM, remind me to check the Jira board before standup.",
    expect: schedule,
    next: ["2027-02-11 09:45", "2027-02-12 09:45"],
    about: "Jira board",
  }
- {
    say: "friday 6pm, remind me to upload the demo build. what could go wrong",
    expect: reminder,
    at: "2027-02-12 18:00",
    about: "demo build",
  }
- {
    say: "Give me a nudge at 3:30 to export the logo files",
    expect: reminder,
    at: "2027-02-10 15:30",
    about: "logo files",
  }
- { say: "wow. it works. i'm as shocked as you are", expect: chat, asks: true }
- {
    say: "Remind me day after tomorrow at 11 AM to share the hiring plan with Sandeep",
    expect: reminder,
    at: "2027-02-12 11:00",
    about: "hiring plan",
  }
- {
    say: "Scrap the framer reminder, already picked it up",
    before: ["remind me on Friday at 15:00 to go to the framer"],
    expect: cancelled,
    about: "framer",
  }
- { say: "remind me in 20 mins obs bed 4", expect: reminder, at: "2027-02-10 12:20", about: "bed 4" }
- { say: "Anything pending from my side?", expect: waiting }
- {
    say: "every saturday at 4pm nag me to post a screenshot for my eleven followers",
    expect: schedule,
    next: ["2027-02-13 16:00", "2027-02-20 16:00"],
    about: "screenshot",
  }
- { say: "Remember that the Wattle Cafe brand green is Pantone 356", expect: remembered, about: "Pantone 356" }
- {
    say: "make the pharmacy one 6 instead stuck on the ward",
    before: ["remind me today at 16:00 to go to the pharmacy"],
    expect: moved,
    about: "pharmacy",
    at: "2027-02-10 18:00",
    asks: true,
  }
- { say: "remind me to write unit tests when hell freezes over", expect: question }
- {
    say: "Go through https://example.com/postmortems/payments-outage and tell me what the root cause was.",
    expect: task,
    executor: research,
  }
- {
    say: "Reminder for Monday morning: send Tash the revised quote",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "revised quote",
  }
- { say: "tell team im running 10 mins late for handover", expect: task, executor: messaging }
- { say: 'add "fishing minigame" to the scope creep list', expect: task, executor: file, asks: true }
- { say: "Could you flick Gemma an email saying the proofs are ready?", expect: question }
- {
    say: "The vendor call reminder is not required now, please remove it.",
    before: ["remind me tomorrow at 15:00 to join the vendor call"],
    expect: cancelled,
    about: "vendor call",
  }
- { say: "remind me tonite to put scrubs in the wash", expect: reminder, at: "2027-02-10 20:00", about: "scrubs" }
- {
    say: "Every Friday arvo at 4 remind me to send out invoices",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "invoices",
  }
- {
    say: "apparently humans need food. remind me at 1 to eat lunch",
    expect: reminder,
    at: "2027-02-10 13:00",
    about: "lunch",
  }
- {
    say: "Set a reminder for 22nd Feb, 10:30 AM to submit the appraisal ratings.",
    expect: reminder,
    at: "2027-02-22 10:30",
    about: "appraisal ratings",
  }
- { say: "Remind me to ring mum in Sunday at 2", expect: reminder, at: "2027-02-14 14:00", about: "ring mum" }
- {
    say: "be a dear and remind me tomorrow at 5 to send keys to streamers who will never play it",
    expect: reminder,
    at: "2027-02-11 17:00",
    about: "streamers",
  }
- { say: "thanks your a lifesaver x", expect: chat }
- { say: "Grab a screenshot of https://example.com/portfolio for me would ya", expect: task, executor: browser }
- {
    say: "kill the trailer reminder. there is no trailer. there was never going to be a trailer",
    before: ["remind me on Friday at 14:00 to edit the trailer"],
    expect: cancelled,
    about: "trailer",
  }
- {
    say: "whats the staff car park code again",
    before: ["remember that the staff car park code is 7730"],
    expect: recalled,
    about: "7730",
  }
- {
    say: "Please prepone the design review reminder to 2 PM, same day.",
    before: ["remind me tomorrow at 16:00 to attend the design review"],
    expect: moved,
    about: "design review",
    at: "2027-02-11 14:00",
  }
- {
    say: "Remind me in a fortnight to follow up with the brewery",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "brewery",
  }
- { say: "how much have you cost me this month. be gentle", expect: cost }
- {
    say: "On the 1st of every month at 10 AM remind me to review the AWS bill.",
    expect: schedule,
    next: ["2027-03-01 10:00", "2027-04-01 10:00"],
    about: "AWS bill",
  }
- {
    say: "dont cancel the handover reminder i still need it",
    before: ["remind me today at 18:30 to print the handover sheet"],
    expect: question,
  }
- { say: "Cheers mate, legend", expect: chat }
- {
    say: "remind me march 1st to pay the composer before she comes to her senses",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "composer",
  }
- {
    say: "In the repo, increase the payment client timeout from 5 to 15 seconds and update the tests accordingly.",
    expect: task,
    executor: code,
  }
- {
    say: "bins out every tues night at 8 remind me",
    expect: schedule,
    next: ["2027-02-16 20:00", "2027-02-23 20:00"],
    about: "bins",
  }
- {
    say: "Don't let me forget to pick up the business cards Saturday at 10",
    expect: reminder,
    at: "2027-02-13 10:00",
    about: "business cards",
  }
- {
    say: "watch https://example.com/engine/pricing and ping me if anything changes. i have trust issues",
    expect: watch,
    url: "https://example.com/engine/pricing",
  }
- { say: "Remind me on Monday at 11 AM regarding the same.", expect: question }
- { say: "need a reminder fri 0630 to take my fob watch", expect: reminder, at: "2027-02-12 06:30", about: "fob watch" }
- { say: "What've you been up to today?", expect: report }
- {
    say: "poke me at 11 tonight to commit my changes like a professional",
    expect: reminder,
    at: "2027-02-10 23:00",
    about: "commit",
  }
- { say: "Ping me after 45 minutes to review Ananya's PR", expect: reminder, at: "2027-02-10 12:45", about: "PR" }
- {
    say: "let me know if https://example.com/shoes/work-clogs goes bellow 45",
    expect: watch,
    url: "https://example.com/shoes/work-clogs",
    below: 45,
    asks: true,
  }
- {
    say: "Please note that our cost centre code is CC-4082. Remember it for future.",
    expect: remembered,
    about: "CC-4082",
  }
- {
    say: "Have a squiz at https://example.com/fonts/licence and tell me if I can use it commercially",
    expect: task,
    executor: research,
  }
- { say: "cancel my adobe subscription, i'd like to afford rent", expect: question }
- { say: "remind me on the 18th to book annual leave", expect: reminder, at: "2027-02-18 09:00", about: "annual leave" }
- {
    say: "Don't need the daily sketch reminder anymore, ta",
    before: ["remind me every day at 08:00 to do a sketch"],
    expect: cancelled,
    about: "sketch",
  }
- {
    say: "Send a message to the team tomorrow at 9:30 AM saying code freeze is now in effect.",
    expect: task,
    executor: messaging,
    at: "2027-02-11 09:30",
  }
- {
    say: "move the patch notes reminder to monday, same time. shocking, i know",
    before: ["remind me on Friday at 16:00 to write the patch notes"],
    expect: moved,
    about: "patch notes",
    at: "2027-02-15 16:00",
  }
- { say: "anything waitin on me", expect: waiting }
- {
    say: "Remind me to water the monstera Wednesdays and Sundays at 8am",
    expect: schedule,
    next: ["2027-02-14 08:00", "2027-02-17 08:00"],
    about: "monstera",
  }
- { say: "tell the team the build is green and nobody is allowed to touch anything", expect: task, executor: messaging }
- {
    say: "I have a 1:1 with Karthik tomorrow at 3 PM. Remind me 15 minutes before.",
    expect: reminder,
    at: "2027-02-11 14:45",
    about: "Karthik",
  }
- {
    say: "snooze the parking one by half hour",
    before: ["remind me today at 12:15 to pay for parking"],
    expect: moved,
    about: "parking",
    at: "2027-02-10 12:45",
  }
- { say: "Reckon you could remind me about the tax stuff at some point?", expect: question }
- {
    say: "send me the news from https://example.com/gamedev/news every morning at 10 so i can start the day upset",
    expect: schedule,
    next: ["2027-02-11 10:00", "2027-02-12 10:00"],
  }
- { say: "The last task did not go through. What was the reason?", expect: why }
- {
    say: "Remind me at quarter past two to ring the printer about paper stock",
    expect: reminder,
    at: "2027-02-10 14:15",
    about: "paper stock",
  }
- { say: "remins me at 4 to chase the bloods", expect: reminder, at: "2027-02-10 16:00", about: "bloods" }
- {
    say: "in 3 days remind me to read the steam reviews. i should be emotionally ready by then",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "steam reviews",
  }
- {
    say: "Next week remind me to raise the laptop request for the new joinee",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "laptop request",
  }
- {
    say: "Let me know when https://example.com/riso/fluoro-pink says in stock",
    expect: watch,
    url: "https://example.com/riso/fluoro-pink",
    appears: "in stock",
  }
- {
    say: "pause the packed lunch reminder im on leave",
    before: ["remind me every day at 06:00 to take my packed lunch"],
    expect: paused,
    about: "packed lunch",
  }
- { say: "so what can you actually do, besides judge me", expect: help }
- { say: "Noted, thanks.", expect: chat }
- {
    say: "Mum's birthday is coming up, remind me on 3 March at 8am to post her card",
    expect: reminder,
    at: "2027-03-03 08:00",
    about: "card",
  }
- { say: "add compression socks n teabags to shopping lsit", expect: task, executor: file, asks: true }
- {
    say: "Remind me every Monday and Thursday at 5:30 PM to send the status update to Meera.",
    expect: schedule,
    next: ["2027-02-11 17:30", "2027-02-15 17:30"],
    about: "status update",
  }
- { say: "remember that the cursed seed is 80413, because i certainly won't", expect: remembered, about: "80413" }
- {
    say: "What's my day rate for agencies again?",
    before: ["remember that my day rate for agencies is 720"],
    expect: recalled,
    about: "720",
  }
- { say: "can u ring the ward and tell them im off sick", expect: question }
- {
    say: "rename PlayerControllerFinal2 to PlayerController across the codebase. no comments please",
    expect: task,
    executor: code,
  }
- {
    say: "Priya has already submitted the budget sheet, so you can drop that reminder.",
    before: ["remind me on Friday at 12:00 to submit the budget sheet"],
    expect: cancelled,
    about: "budget sheet",
  }
- {
    say: "Actually make that 8:30",
    before: ["remind me tomorrow at 08:00 to email the mockups"],
    expect: moved,
    about: "mockups",
    at: "2027-02-11 08:30",
  }
- {
    say: "on nights this wk, remind me at 2am to eat something",
    expect: reminder,
    at: "2027-02-11 02:00",
    about: "eat",
    asks: true,
  }
- {
    say: "note to future me, tomorrow at noon: take the debug cheats out",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "debug cheats",
    asks: true,
  }
- {
    say: "Shift the interview reminder to tomorrow 4 PM.",
    before:
      [
        "remind me today at 15:00 to prepare for the interview with Rohan",
        "remind me today at 17:00 to prepare for the interview with Sneha",
      ],
    expect: question,
  }
- { say: "This weekend remind me to update my folio", expect: reminder, at: "2027-02-13 09:00", about: "folio" }
- {
    say: "remind me on 25th of evey month to submit my bank hours",
    expect: schedule,
    next: ["2027-02-25 09:00", "2027-03-25 09:00"],
    about: "bank hours",
  }
- {
    say: "finished the antibiotics u can stop that reminder for good",
    before: ["remind me every day at 21:00 to take the antibiotics"],
    expect: cancelled,
    about: "antibiotics",
  }
- { say: "Do one thing, remind me today evening to call Amma", expect: reminder, at: "2027-02-10 19:00", about: "Amma" }
- {
    say: "screenshot https://example.com/store/my-game so i can admire the capsule art nobody clicks",
    expect: task,
    executor: browser,
  }
- {
    say: "Righto, back from hols. Turn the stretch reminder back on",
    before: ["remind me every day at 15:00 to stretch", "pause the stretch reminder"],
    expect: resumed,
    about: "stretch",
  }
- { say: "y didnt that work", expect: why }
- {
    say: "Please monitor https://example.com/status/open-incidents and alert me if the count goes above 3.",
    expect: watch,
    url: "https://example.com/status/open-incidents",
    above: 3,
  }
- {
    say: "Remind me in an hour and a half to check the test print",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "test print",
  }
- {
    say: "delet the reminder about the vet",
    before: ["remind me on Saturday at 11:00 to take the cat to the vet", "remind me tomorrow at 18:00 to buy milk"],
    expect: cancelled,
    about: "vet",
  }
- {
    say: "Reminder: renew the SSL certificate, 26/02/2027 at 11:00",
    expect: reminder,
    at: "2027-02-26 11:00",
    about: "SSL certificate",
  }
- {
    say: "stop reminding me to go jogging. we both know",
    before: ["remind me every day at 07:30 to go jogging"],
    expect: cancelled,
    about: "jogging",
  }
- { say: "Let the team know the final artwork's in the shared folder", expect: task, executor: messaging }
- {
    say: "manual handling training next tues, remind me that day at 7.15am",
    expect: reminder,
    at: "2027-02-16 07:15",
    about: "manual handling",
  }
- { say: "As per my documents, what is the notice period for contractors?", expect: task, executor: research }
- { say: "cool cool cool", expect: chat }
- {
    say: "Every second day at 7am starting tomorrow, remind me to go for a swim",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-13 07:00"],
    about: "swim",
  }
- {
    say: "sat n sun 6am every week remind me to feed next doors cat",
    expect: schedule,
    next: ["2027-02-13 06:00", "2027-02-14 06:00"],
    about: "cat",
    asks: true,
  }
- {
    say: "Can you postpone the roadmap reminder by 2 hours? Stuck in back to back calls.",
    before: ["remind me today at 14:30 to update the roadmap"],
    expect: moved,
    about: "roadmap",
    at: "2027-02-10 16:30",
  }
- {
    say: "remind me sunday evening to pretend i'll write a devlog",
    expect: reminder,
    at: "2027-02-14 19:00",
    about: "devlog",
  }
- { say: "Order us a flat white and a toastie, I'm starving", expect: question }
- { say: "defrost chicken 3pm remind me", expect: reminder, at: "2027-02-10 15:00", about: "chicken" }
- {
    say: "Tomorrow morning pls remind me to revert to Deepak on the offer letter",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "offer letter",
  }
- {
    say: "Yeah nah, job fell through. Cancel the pitch deck reminder",
    before: ["remind me on Monday at 10:00 to finish the pitch deck"],
    expect: cancelled,
    about: "pitch deck",
  }
- {
    say: "what was the cursed seed again",
    before: ["remember that the cursed seed is 80413"],
    expect: recalled,
    about: "80413",
  }
- {
    say: "forget my old locker code they changed them all",
    before: ["remember that my locker code is 5526"],
    expect: forgotten,
    about: "locker",
  }
- { say: "What is the total spend on you so far?", expect: cost }
- {
    say: "BAS time again ugh. Remind me on the 24th at 10am to lodge it",
    expect: reminder,
    at: "2027-02-24 10:00",
    about: "BAS",
  }
- {
    say: "remind me every 2 hours to fix my posture, i'm turning into a shrimp",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "posture",
  }
- { say: "Add 'flaky integration tests' to the retro topics list.", expect: task, executor: file, asks: true }
- {
    say: "change my vitamin d reminder to 9pm every day im never up at 8",
    before: ["remind me every day at 08:00 to take vitamin d"],
    expect: moved,
    about: "vitamin",
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
  }
- {
    say: "Can you tell me if anything changes on https://example.com/awards/shortlist",
    expect: watch,
    url: "https://example.com/awards/shortlist",
  }
- {
    say: "put the inbox reminder on hold, the guilt is affecting my art",
    before: ["remind me every day at 11:00 to clear the inbox"],
    expect: paused,
    about: "inbox",
  }
- {
    say: "Daily at 8:30 AM please send me the headlines from https://example.com/tech/news",
    expect: schedule,
    next: ["2027-02-11 08:30", "2027-02-12 08:30"],
  }
- {
    say: "did i take my tablets this morning",
    before: ["remind me every day at 07:00 to take my tablets"],
    expect: question,
  }
- { say: "Are you waiting on me for anything?", expect: waiting }
- {
    say: "festival submission closes friday. remind me thursday at 9pm so i can panic properly",
    expect: reminder,
    at: "2027-02-11 21:00",
    about: "festival submission",
  }
- { say: "Should I tell the team about the reorg today or wait till Monday?", expect: question }
- {
    say: "Ping me this arvo about the kerning on the wine label",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "kerning",
  }
- { say: "wat does https://example.com/policies/uniform say about nail varnish", expect: task, executor: research }
- {
    say: 'ping me if "applications open" ever shows up on https://example.com/indie-fund',
    expect: watch,
    url: "https://example.com/indie-fund",
    appears: "applications open",
  }
- {
    say: "Remind me coming Friday at 4 to update the on-call roster",
    expect: reminder,
    at: "2027-02-12 16:00",
    about: "on-call roster",
  }
- { say: "new to this what can u do", expect: help }
- {
    say: "Moved studios, so you can forget the door code",
    before: ["remember that the studio door code is 9082"],
    expect: forgotten,
    about: "door code",
  }
- { say: "give me a rundown of what you did today. one of us should have been productive", expect: report }
- {
    say: "Open https://example.com/dashboards/latency and share a screenshot with me.",
    expect: task,
    executor: browser,
  }
- {
    say: "pls remind me tomoz afternoon to pick up my prescription",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "prescription",
  }
- {
    say: "Send me what's new on https://example.com/design/news Monday mornings at 8",
    expect: schedule,
    next: ["2027-02-15 08:00", "2027-02-22 08:00"],
  }
- { say: "let me know when it goes on sale", expect: question }
- {
    say: "What is Nikhil's employee ID? I had told you earlier.",
    before: ["remember that Nikhil's employee ID is 60317"],
    expect: recalled,
    about: "60317",
  }
- {
    say: "remind me mon to fri at 2.45pm school pick up",
    expect: schedule,
    next: ["2027-02-10 14:45", "2027-02-11 14:45"],
    about: "school",
  }
- { say: "In my site's repo, can you change the footer year to 2027? Bit embarrassing", expect: task, executor: code }
- { say: "pizza's in. yell at me in 12 minutes", expect: reminder, at: "2027-02-10 12:12", about: "pizza", asks: true }
- {
    say: "Please discontinue the weekly metrics reminder, we have automated it.",
    before: ["remind me every Monday at 10:00 to compile the metrics"],
    expect: cancelled,
    about: "metrics",
  }
- { say: "remember the pharmacy bleep is 3391", expect: remembered, about: "3391" }
- { say: "Bec said she'd remind me on Friday about the barbie", expect: question }
- {
    say: "read https://example.com/docs/save-api and tell me the max file size, i refuse to scroll",
    expect: task,
    executor: research,
  }
- {
    say: "Need to pay the credit card bill on 15th. Kindly remind at 8 PM that day.",
    expect: reminder,
    at: "2027-02-15 20:00",
    about: "credit card",
  }
- { say: "remind me in 2 hrs to drink some ducking water", expect: reminder, at: "2027-02-10 14:00", about: "water" }
- {
    say: "Zoom with the Melbourne mob tomorrow, can I get a reminder at 6:45am",
    expect: reminder,
    at: "2027-02-11 06:45",
    about: "Melbourne",
  }
- { say: "Remind me at 9 to join the US sync", expect: reminder, at: "2027-02-10 21:00", about: "US sync" }
- {
    say: "forget what i told you about the launch date. it was a work of fiction",
    before: ["remember that the launch date is 15 April"],
    expect: forgotten,
    about: "launch date",
  }
- { say: "what repeating reminders av i got", expect: schedules }
- { say: "No worries, all good", expect: chat }
- {
    say: "push the taxes reminder back a day. that's tomorrow me's problem",
    before: ["remind me today at 18:00 to do the taxes"],
    expect: moved,
    about: "taxes",
    at: "2027-02-11 18:00",
  }
- {
    say: "I am back from leave, kindly resume the standup reminder.",
    before: ["remind me every day at 09:50 to join the standup", "pause the standup reminder"],
    expect: resumed,
    about: "standup",
  }
- {
    say: "nightly reminder, 11:30pm, back up the project. ask me how i learned this",
    expect: schedule,
    next: ["2027-02-10 23:30", "2027-02-11 23:30"],
    about: "back up",
    asks: true,
  }
- {
    say: "nvm dont need that reminder now",
    before: ["remind me today at 17:30 to check the rota"],
    expect: cancelled,
    about: "rota",
  }
- { say: "Pop this in a file called taglines.txt: Small batch, big flavour", expect: task, executor: file }
- { say: "Remind me on 30th February to close the audit points.", expect: question }
- {
    say: "at 6pm tell the team the playtest server is up, allegedly",
    expect: task,
    executor: messaging,
    at: "2027-02-10 18:00",
  }
- {
    say: "revalidation paperwork remind me 2nd march 10am",
    expect: reminder,
    at: "2027-03-02 10:00",
    about: "revalidation",
  }
- {
    say: "Bring the post office one forward an hour, they shut early",
    before: ["remind me today at 16:30 to go to the post office"],
    expect: moved,
    about: "post office",
    at: "2027-02-10 15:30",
  }
- {
    say: "Every Friday EOD I need a reminder to fill the capacity tracker.",
    expect: schedule,
    next: ["2027-02-12 17:00", "2027-02-19 17:00"],
    about: "capacity tracker",
  }
- {
    say: "the publisher ghosted us so go ahead and delete the publisher call reminder",
    before: ["remind me on Monday at 15:00 to prepare for the publisher call"],
    expect: cancelled,
    about: "publisher",
  }
- { say: "remind me when i get home to soak my feet", expect: question }
- { say: "For future reference, my accountant is Narelle Dawson", expect: remembered, about: "Narelle Dawson" }
- {
    say: "There is a typo in our README, 'recieve' should be 'receive'. Please fix the same.",
    expect: task,
    executor: code,
  }
- {
    say: "set a reminder for a week from today at 2pm to cancel the free trial before they get me",
    expect: reminder,
    at: "2027-02-17 14:00",
    about: "free trial",
  }
- {
    say: "swapped shifts can u move the gym reminder to sat 11am",
    before: ["remind me tomorrow at 17:00 to go to the gym"],
    expect: moved,
    about: "gym",
    at: "2027-02-13 11:00",
  }
- {
    say: "Remind me Friday midday to grab snags for the barbie",
    expect: reminder,
    at: "2027-02-12 12:00",
    about: "snags",
  }
- {
    say: "Remind me tomorrow at 10 to ask the team for their sprint estimates.",
    expect: reminder,
    at: "2027-02-11 10:00",
    about: "sprint estimates",
  }
- { say: "thanks, robot. you'll be spared", expect: chat, asks: true }
- { say: "wen is jos birthday", before: ["remember that Jo's birthday is 19 May"], expect: recalled, about: "19 May" }
- {
    say: "Going forward, the daily bug triage reminder should come at 11:30 AM instead of 10.",
    before: ["remind me every day at 10:00 to do the bug triage"],
    expect: moved,
    about: "bug triage",
    next: ["2027-02-11 11:30", "2027-02-12 11:30"],
    asks: true,
  }
- { say: "What've I got on repeat at the mo?", expect: schedules }
- { say: "great, another 9am meeting tomorrow. love that for me", expect: question }
- { say: "msg the team can anyone cover my late on saturday", expect: task, executor: messaging }
- {
    say: "Last day of every month, remind me to sort my receipts",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-31 09:00"],
    about: "receipts",
  }
- { say: "Give me a summary of what all you have completed today.", expect: report }
- { say: "list all the recurring things you nag me about", expect: schedules }
- { say: "ok 👍", expect: chat }
- {
    say: "Bin that reminder, would ya",
    before:
      [
        "remind me tomorrow at 14:00 to send the contract",
        "remind me on Friday at 10:00 to renew the domain",
        "what can you do",
      ],
    expect: question,
  }
- {
    say: "Remind me every Sunday evening to plan the week's priorities",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "priorities",
  }
- {
    say: "remind me on valentine's day at 8pm to push the hotfix, since i'm clearly free",
    expect: reminder,
    at: "2027-02-14 20:00",
    about: "hotfix",
    asks: true,
  }
- {
    say: "remind me to check the off duty every thurs at 1300",
    expect: schedule,
    next: ["2027-02-11 13:00", "2027-02-18 13:00"],
    about: "off duty",
  }
- {
    say: "Get rid of the yoga one but leave the rent one",
    before: ["remind me tomorrow at 18:00 to go to yoga", "remind me on Monday at 09:00 to pay the rent"],
    expect: cancelled,
    about: "yoga",
    asks: true,
  }
- { say: "Okay great, thank you so much 🙏", expect: chat }
- {
    say: "mondays at 10, remind me to look at the wishlist numbers and sigh",
    expect: schedule,
    next: ["2027-02-15 10:00", "2027-02-22 10:00"],
    about: "wishlist",
  }
- {
    say: "Hey can you remind me at 5ish to send Lachie the colour palette",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "colour palette",
  }
- {
    say: "remind me fri at 7 sorry 8pm to text dad",
    expect: reminder,
    at: "2027-02-12 20:00",
    about: "text dad",
    asks: true,
  }
- {
    say: "Please put a reminder for Tuesday 2.30 PM to finalise the Q2 OKRs",
    expect: reminder,
    at: "2027-02-16 14:30",
    about: "OKRs",
  }
- {
    say: "Can you remind me tomorrow at 7:45 to photocopy the fractions quiz?",
    expect: reminder,
    at: "2027-02-11 07:45",
    about: "fractions quiz",
  }
- {
    say: "whats the code for the back door again",
    before: ["remember that the back door code is 5820"],
    expect: recalled,
    about: "5820",
  }
- {
    say: 'Please observe https://example.com/status and inform me when "degraded" disappears',
    expect: watch,
    url: "https://example.com/status",
    disappears: "degraded",
  }
- { say: "Hey Siri remind me to call Marcus at 4", expect: reminder, at: "2027-02-10 16:00", about: "Marcus" }
- {
    say: "remind me to back up my thesis every friday at 6pm",
    expect: schedule,
    next: ["2027-02-12 18:00", "2027-02-19 18:00"],
    about: "thesis",
  }
- { say: "add oat milk and napkins to the shopping list", expect: task, executor: file }
- {
    say: "Push my investor call reminder back an hour",
    before: ["remind me tomorrow at 14:00 to join the investor call"],
    expect: moved,
    about: "investor",
    at: "2027-02-11 15:00",
  }
- { say: "ugh remind me later about the ethics form", expect: question }
- {
    say: "Remind me please on 17.02. at 14:30 to renew the wildcard certificate",
    expect: reminder,
    at: "2027-02-17 14:30",
    about: "wildcard certificate",
  }
- {
    say: "Every weekday at 8:40, remind me to submit attendance.",
    expect: schedule,
    next: ["2027-02-11 08:40", "2027-02-12 08:40"],
    about: "attendance",
  }
- { say: "scones out in 18 mins, remind me", expect: reminder, at: "2027-02-10 12:18", about: "scones" }
- {
    say: "The reminder for the UPS battery you can delete, it is already exchanged",
    before: ["remind me on Friday at 10:00 to replace the UPS battery"],
    expect: cancelled,
    about: "UPS",
    asks: true,
  }
- { say: "Tell the team I'm running ten minutes late", expect: task, executor: messaging }
- { say: "Could you email Liam's mom and let her know he left his snow pants at school?", expect: question }
- {
    say: "remind me tmrw morning to email prof weber abt the draft",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "weber",
  }
- { say: "Perfect thank you", expect: chat }
- {
    say: "Every night at 9pm remind me to feed the sourdough starter",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "sourdough",
  }
- { say: "Please remember: the spare switch is in rack 14", expect: remembered, about: "rack 14" }
- {
    say: "nvm the library reminder, renewed them online",
    before: ["remind me tomorrow at 16:00 to return the library books"],
    expect: cancelled,
    about: "library",
  }
- {
    say: "Please put glue sticks, Bristol board and pencil crayons on my classroom supplies list",
    expect: task,
    executor: file,
  }
- {
    say: "Set a reminder for 8 AM tomorrow to review the term sheet",
    expect: reminder,
    at: "2027-02-11 08:00",
    about: "term sheet",
  }
- { say: "tldr this for me https://example.com/papers/sparse-attention", expect: task, executor: research }
- {
    say: "Each Tuesday at 7:30 a reminder to change the backup tapes please",
    expect: schedule,
    next: ["2027-02-16 07:30", "2027-02-23 07:30"],
    about: "backup tapes",
  }
- {
    say: "Parent-teacher interviews got called off for the snow, so you can cancel that reminder.",
    before: ["remind me tomorrow at 15:30 to set up for parent-teacher interviews"],
    expect: cancelled,
    about: "interviews",
  }
- { say: "dont let me forget to ring the dairy at 3", expect: reminder, at: "2027-02-10 15:00", about: "dairy" }
- { say: "Turn on do not disturb until 2 PM", expect: question }
- {
    say: "ping me in 45 min to take the samples out of the centrifuge",
    expect: reminder,
    at: "2027-02-10 12:45",
    about: "samples",
  }
- { say: "Thanks so much, you're a lifesaver!", expect: chat }
- {
    say: "plumbers coming friday now, move that reminder to friday 11am",
    before: ["remind me tomorrow at 08:00 to let the plumber in"],
    expect: moved,
    about: "plumber",
    at: "2027-02-12 11:00",
  }
- { say: "Make a screenshot of https://example.com/grafana/overview", expect: task, executor: browser }
- { say: "Is anything waiting on me", expect: waiting }
- { say: "Remember that my photocopier code is 3092", expect: remembered, about: "3092" }
- {
    say: "can we do the laundry reminder at 9pm instead",
    before: ["remind me today at 18:00 to do the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-10 21:00",
  }
- {
    say: "in 90 min check the RAID rebuild, remind me",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "RAID rebuild",
  }
- {
    say: "remind me mondays and thursdays at 2pm to put the bread order in",
    expect: schedule,
    next: ["2027-02-11 14:00", "2027-02-15 14:00"],
    about: "bread order",
  }
- {
    say: "Delete my haircut reminder",
    before: ["remind me on Saturday at 11:00 to get a haircut"],
    expect: cancelled,
    about: "haircut",
  }
- {
    say: "Do not send anything to the team yet, I must first verify the logs. Can you restart nginx on web02?",
    expect: question,
  }
- {
    say: "I need a reminder Friday afternoon to send home the permission slips",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "permission slips",
  }
- {
    say: 'lmk when https://example.com/conf/2027 says "registration open"',
    expect: watch,
    url: "https://example.com/conf/2027",
    appears: "registration open",
  }
- {
    say: "cancel the order one",
    before:
      ["remind me tomorrow at 10:00 to order coffee beans", "remind me on Friday at 10:00 to order takeaway cups"],
    expect: question,
  }
- { say: "Why has the last job failed?", expect: why }
- { say: "Remind me in twenty minutes to move the car", expect: reminder, at: "2027-02-10 12:20", about: "car" }
- {
    say: "Sorry, could you switch the vet reminder to Monday at 4:30?",
    before: ["remind me on Friday at 16:00 to call the vet"],
    expect: moved,
    about: "vet",
    at: "2027-02-15 16:30",
  }
- { say: "let the team know we're out of decaf till friday", expect: task, executor: messaging }
- {
    say: "abstract is due on the 26th, remind me on the 24th at 10am to finish it",
    expect: reminder,
    at: "2027-02-24 10:00",
    about: "abstract",
  }
- {
    say: "Send me the news from https://example.com/tech every morning at seven",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
  }
- {
    say: "Tomorrow 6:15 reminder: drain node 3 before the maintenance, so 6:15 in the morning",
    expect: reminder,
    at: "2027-02-11 06:15",
    about: "drain node",
    asks: true,
  }
- {
    say: "what's my student id",
    before: ["remember that my student id is 7734021"],
    expect: recalled,
    about: "7734021",
  }
- {
    say: "keep an eye on https://example.com/shop/grinder and tell me if it goes under 650",
    expect: watch,
    url: "https://example.com/shop/grinder",
    below: 650,
  }
- {
    say: "What does https://example.com/curriculum/grade5-science say about the unit on the human body?",
    expect: task,
    executor: research,
  }
- { say: "Alright, understood.", expect: chat }
- { say: "Fix the typo on the pricing page in our repo, it says anual instead of annual", expect: task, executor: code }
- {
    say: "Remind me Saturday 6.30am to put the valentines cupcakes out",
    expect: reminder,
    at: "2027-02-13 06:30",
    about: "cupcakes",
  }
- {
    say: "should i cancel the supervisor reminder or keep it, idk if she's even in tomorrow",
    before: ["remind me tomorrow at 11:00 to meet my supervisor"],
    expect: question,
  }
- {
    say: "Remind me tonight to mark the spelling tests",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "spelling tests",
  }
- { say: "Remember that Priya's assistant is named Jordan", expect: remembered, about: "Jordan" }
- {
    say: "I am on holidays, please set the ticket queue reminder on pause",
    before: ["remind me every day at 08:00 to check the ticket queue"],
    expect: paused,
    about: "ticket queue",
  }
- {
    say: "stop reminding me to stretch lol",
    before: ["remind me every day at 15:00 to stretch"],
    expect: cancelled,
    about: "stretch",
  }
- {
    say: "I have yard duty on Tuesdays. Can you remind me about it every week at 10:10 that day?",
    expect: schedule,
    next: ["2027-02-16 10:10", "2027-02-23 10:10"],
    about: "yard duty",
    asks: true,
  }
- {
    say: "paid the roaster already, take that reminder off",
    before: ["remind me on Friday at 09:00 to pay the roaster"],
    expect: cancelled,
    about: "roaster",
  }
- {
    say: "Remind me to send the board deck by end of day",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "board deck",
    asks: true,
  }
- { say: "in my repo can u make plot_results.py save the figures as pdf instead of png", expect: task, executor: code }
- { say: "Remind me to pick up Timbits when I leave the school", expect: question }
- {
    say: "need to do the VAT return, give me a nudge monday evening",
    expect: reminder,
    at: "2027-02-15 19:00",
    about: "VAT return",
  }
- {
    say: "Please shift the firewall reminder from 16:00 to 18:30",
    before: ["remind me today at 16:00 to update the firewall"],
    expect: moved,
    about: "firewall",
    at: "2027-02-10 18:30",
  }
- {
    say: "Let me know if the boots at https://example.com/winter-boots drop below $120, please",
    expect: watch,
    url: "https://example.com/winter-boots",
    below: 120,
  }
- {
    say: "Cancel my 3 o'clock reminder",
    before: ["remind me today at 15:00 to call the recruiter", "remind me today at 18:00 to pick up the dry cleaning"],
    expect: cancelled,
    about: "recruiter",
  }
- {
    say: "Remind me the day after tomorrow at 11 o'clock to rotate the SSH keys",
    expect: reminder,
    at: "2027-02-12 11:00",
    about: "SSH keys",
  }
- { say: "just so you know for future, the fridge engineer is called Pavel", expect: remembered, about: "Pavel" }
- {
    say: "daily reminder 9:30am: write 500 words",
    expect: schedule,
    next: ["2027-02-11 09:30", "2027-02-12 09:30"],
    about: "500 words",
  }
- { say: "Call Dana on speaker", expect: question }
- {
    say: "Report cards are coming up. Remind me on March 1st to start the comments.",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "comments",
  }
- { say: "morning!", expect: chat }
- { say: "Search in my files which VLAN the printers are using", expect: task, executor: research }
- { say: "remind me this weekend to call mum", expect: reminder, at: "2027-02-13 09:00", about: "call mum" }
- { say: "What did you get done today", expect: report }
- {
    say: "Do you remember what my licence plate is?",
    before: ["remember that my licence plate is CKWD 418"],
    expect: recalled,
    about: "CKWD 418",
  }
- {
    say: "On the first of every month at 10:00 remind me of the restore test",
    expect: schedule,
    next: ["2027-03-01 10:00", "2027-04-01 10:00"],
    about: "restore test",
  }
- { say: "remind me half past 4 to cash up", expect: reminder, at: "2027-02-10 16:30", about: "cash up" }
- { say: "Remind me at 9 to pack my skates", expect: reminder, at: "2027-02-10 21:00", about: "skates" }
- {
    say: "Snooze the payroll reminder for 30 minutes",
    before: ["remind me today at 12:15 to approve payroll"],
    expect: moved,
    about: "payroll",
    at: "2027-02-10 12:45",
  }
- { say: "Remind me on 30.02. to cancel the old hosting contract", expect: question }
- { say: "whats the notice period in the lease? should be in my files", expect: task, executor: research }
- {
    say: "remind me in 3 days to check on the cell cultures",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "cell cultures",
  }
- { say: "Would you send the team a note that the assembly has moved to the gym?", expect: task, executor: messaging }
- {
    say: "Create a reminder called follow up with Sequoia for next Tuesday at 10 AM",
    expect: reminder,
    at: "2027-02-16 10:00",
    about: "Sequoia",
    asks: true,
  }
- { say: "How much costs have you caused this month?", expect: cost }
- {
    say: "bins go out every sunday evening, can you remind me",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "bins",
  }
- {
    say: "not gonna get to the grant report today, bump it to tomorrow same time",
    before: ["remind me today at 14:00 to write the grant report"],
    expect: moved,
    about: "grant report",
    at: "2027-02-11 14:00",
  }
- {
    say: "I don't need the daily reminder about the class hamster anymore, thanks.",
    before: ["remind me every day at 08:15 to feed the class hamster"],
    expect: cancelled,
    about: "hamster",
  }
- { say: "Take a screenshot of our landing page https://example.com/launch", expect: task, executor: browser }
- { say: "order 6 crates of whole milk for tomorrow morning", expect: question }
- {
    say: "Can you remember me on Monday at 8 to order the new SSDs?",
    expect: reminder,
    at: "2027-02-15 08:00",
    about: "SSDs",
  }
- { say: "remember my cluster username is akhan42", expect: remembered, about: "akhan42" }
- {
    say: "Remind me to take my vitamin D each morning at 6:45 a.m.",
    expect: schedule,
    next: ["2027-02-11 06:45", "2027-02-12 06:45"],
    about: "vitamin D",
  }
- {
    say: "Remind me every Monday at 9 AM to update the metrics dashboard",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "metrics dashboard",
  }
- { say: "wait why didnt that work", expect: why }
- {
    say: "remind me tomorow at 10 to chase the linen invoice",
    expect: reminder,
    at: "2027-02-11 10:00",
    about: "linen invoice",
  }
- {
    say: "Which IP has the jump host?",
    before: ["remember that the jump host IP is 192.0.2.15"],
    expect: recalled,
    about: "192.0.2.15",
  }
- { say: "Hi there! What sorts of things can you help me with?", expect: help }
- { say: "Wake me up tomorrow at 5:30 AM for my flight", expect: reminder, at: "2027-02-11 05:30", about: "flight" }
- { say: "add Kahneman 2011 to my reading list", expect: task, executor: file }
- {
    say: "Notify me about any change on https://example.com/security/advisories",
    expect: watch,
    url: "https://example.com/security/advisories",
  }
- {
    say: "make the float reminder 6:30am from now on",
    before: ["remind me every day at 07:00 to count the float"],
    expect: moved,
    about: "float",
    next: ["2027-02-11 06:30", "2027-02-12 06:30"],
  }
- {
    say: "At quarter to three, remind me to hand out the pizza day forms",
    expect: reminder,
    at: "2027-02-10 14:45",
    about: "pizza day",
  }
- { say: "tell me when the price drops on that monitor", expect: question }
- {
    say: "What's my frequent flyer number",
    before: ["remember that my frequent flyer number is 99204417"],
    expect: recalled,
    about: "99204417",
  }
- {
    say: "Write to the team today at 16:00 that the VPN will be down for ten minutes",
    expect: task,
    executor: messaging,
    at: "2027-02-10 16:00",
  }
- {
    say: "Trial shift with Noor is on the 18th, remind me that day at 8am",
    expect: reminder,
    at: "2027-02-18 08:00",
    about: "Noor",
  }
- {
    say: "journal club's off this week, kill that reminder",
    before: ["remind me on Friday at 13:00 to go to journal club"],
    expect: cancelled,
    about: "journal club",
  }
- {
    say: "Could you put the lunches reminder on hold for now? I'll tell you when I want it back.",
    before: ["remind me every day at 20:30 to pack the lunches"],
    expect: paused,
    about: "lunches",
    asks: true,
  }
- { say: "What went wrong with that last one", expect: why }
- {
    say: "reminder 2027-03-09 18:00 patch the domain controllers",
    expect: reminder,
    at: "2027-03-09 18:00",
    about: "domain controllers",
  }
- { say: "been flat out all morning, what have you done so far?", expect: report }
- { say: "thurs 2pm book the microscope, remind me pls", expect: reminder, at: "2027-02-11 14:00", about: "microscope" }
- {
    say: "My sister reminds me every Sunday to call Grandma, so don't set one for that. Could you phone the pharmacy for me though?",
    expect: question,
  }
- {
    say: "Remind me to tell the team about the offsite on Friday at noon",
    expect: reminder,
    at: "2027-02-12 12:00",
    about: "offsite",
  }
- {
    say: "scrap the window cleaner reminder hes not coming",
    before: ["remind me on Monday at 08:00 to get cash for the window cleaner"],
    expect: cancelled,
    about: "window cleaner",
  }
- {
    say: "I want on workdays at 7:15 the headlines from https://example.com/it-news",
    expect: schedule,
    next: ["2027-02-11 07:15", "2027-02-12 07:15"],
    asks: true,
  }
- {
    say: "reviews for the workshop paper!! remind me next week",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "workshop paper",
  }
- { say: "Add hire a designer to my to-do list", expect: task, executor: file }
- { say: "cheers 👍", expect: chat }
- {
    say: "Please change my weekly newsletter reminder to Thursdays at 3:30 pm",
    before: ["remind me every Friday at 14:00 to send the class newsletter"],
    expect: moved,
    about: "newsletter",
    next: ["2027-02-11 15:30", "2027-02-18 15:30"],
  }
- {
    say: "I am back. Please activate the disk usage reminder again",
    before: ["remind me every day at 09:00 to check the disk usage", "pause the disk usage reminder"],
    expect: resumed,
    about: "disk usage",
  }
- {
    say: "Remind me in an hour and a half to check on the Stripe payout",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "Stripe payout",
  }
- { say: "anything u still need me to ok?", expect: waiting }
- {
    say: "1st of each month remind me to pay the rent",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "rent",
  }
- {
    say: "Don't let me forget the Valentine's cards for the kids tomorrow evening!",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "cards",
  }
- {
    say: "Shift it please to another day",
    before: ["remind me tomorrow at 13:00 to migrate the mail server"],
    expect: question,
  }
- {
    say: "send me whats new on https://example.com/preprints/neuro every monday at 8",
    expect: schedule,
    next: ["2027-02-15 08:00", "2027-02-22 08:00"],
  }
- {
    say: "Let me know when anything changes on https://example.com/competitor/pricing",
    expect: watch,
    url: "https://example.com/competitor/pricing",
  }
- {
    say: "can you grab a screenshot of https://example.com/cafe/menu so i can see how it looks",
    expect: task,
    executor: browser,
  }
- {
    say: "Today evening I must pick up the parcel from the Packstation, please remind me",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "parcel",
  }
- {
    say: "Can you look through my files and find out how much we paid for the bus on last year's field trip?",
    expect: task,
    executor: research,
  }
- { say: "remind me at 11:30pm to submit the poster", expect: reminder, at: "2027-02-10 23:30", about: "poster" }
- { say: "Set a reminder for tomorrow at 3", expect: question }
- {
    say: "Reminder for the offboarding of Mr. Krause is not needed anymore",
    before:
      [
        "remind me on Monday at 09:00 to do the offboarding of Mr. Krause",
        "remind me on Tuesday at 09:00 to order toner",
      ],
    expect: cancelled,
    about: "Krause",
  }
- { say: "in 2 hrs remind me to check the soup temp", expect: reminder, at: "2027-02-10 14:00", about: "soup" }
- {
    say: "Every other day at 6 pm starting today, remind me to water the bean plants",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-12 18:00"],
    about: "bean plants",
  }
- {
    say: "Remind me on February 22nd at 2:30 PM to prep for demo day",
    expect: reminder,
    at: "2027-02-22 14:30",
    about: "demo day",
  }
- { say: "how does this work then, what can i ask you", expect: help }
- {
    say: "In the repository please increase the timeout in backup.sh from 30 to 120 seconds",
    expect: task,
    executor: code,
  }
- { say: "did i already tell the team that the seminar is cancelled or did i dream that", expect: question }
- { say: "Good afternoon :)", expect: chat }
- {
    say: "Remind me to meditate at 7 AM on weekends",
    expect: schedule,
    next: ["2027-02-13 07:00", "2027-02-14 07:00"],
    about: "meditate",
  }
- { say: "remind me friday at 5 to do next weeks rota", expect: reminder, at: "2027-02-12 17:00", about: "rota" }
- {
    say: "watch https://example.com/books/bayesian-data-analysis, i want it if it gets under 40 euros",
    expect: watch,
    url: "https://example.com/books/bayesian-data-analysis",
    below: 40,
  }
- {
    say: "The call with the provider is earlier. Put the reminder 30 minutes earlier please",
    before: ["remind me tomorrow at 11:00 to call the provider"],
    expect: moved,
    about: "provider",
    at: "2027-02-11 10:30",
  }
- {
    say: "You can forget my old parking spot, they've reassigned them all.",
    before: ["remember that my parking spot is number 23"],
    expect: forgotten,
    about: "parking",
  }
- { say: "How much have I spent on you so far", expect: cost }
- {
    say: "2 weeks from today at 10am remind me to chase the editor",
    expect: reminder,
    at: "2027-02-24 10:00",
    about: "editor",
  }
- { say: "which reminders have i got on repeat", expect: schedules }
- { say: "Give me a short summary what you have done since yesterday", expect: report }
- {
    say: "Hockey registration opens Saturday at 10. Remind me 15 minutes before, okay?",
    expect: reminder,
    at: "2027-02-13 09:45",
    about: "registration",
  }
- {
    say: "Never mind about booking the hotel, get rid of that reminder",
    before: ["remind me tomorrow at 12:00 to book the hotel"],
    expect: cancelled,
    about: "hotel",
  }
- { say: "msg the team: lab meeting is in room 204 today", expect: task, executor: messaging }
- { say: "remind me the day before the health inspection to deep clean the fridges", expect: question }
- {
    say: "Please a reminder for Sunday 22 h, start of the database migration",
    expect: reminder,
    at: "2027-02-14 22:00",
    about: "database migration",
    asks: true,
  }
- {
    say: "Please remove the reminder to book a supply teacher. The office took care of it.",
    before: ["remind me tomorrow at 08:00 to book a supply teacher"],
    expect: cancelled,
    about: "supply teacher",
  }
- { say: "Summarize this article https://example.com/blog/seed-round-benchmarks", expect: task, executor: research }
- {
    say: "ok turn the running reminder back on, knee's better",
    before: ["remind me every day at 07:00 to go running", "pause the running reminder"],
    expect: resumed,
    about: "running",
  }
- {
    say: "tell me when the 12oz cups are back in stock https://example.com/supplies/cups-12oz",
    expect: watch,
    url: "https://example.com/supplies/cups-12oz",
    appears: "in stock",
  }
- { say: "Could you list all my recurring reminders?", expect: schedules }
- {
    say: "Remind me latest at 15:45 today to close the change ticket",
    expect: reminder,
    at: "2027-02-10 15:45",
    about: "change ticket",
    asks: true,
  }
- {
    say: "Reschedule the pitch practice to tomorrow afternoon",
    before: ["remind me today at 17:00 to do pitch practice"],
    expect: moved,
    about: "pitch practice",
    at: "2027-02-11 15:00",
  }
- { say: "gotta renew my visa, remind me april 6", expect: reminder, at: "2027-04-06 09:00", about: "visa" }
- {
    say: "backflush the machine - every day 5.30pm",
    expect: schedule,
    next: ["2027-02-10 17:30", "2027-02-11 17:30"],
    about: "backflush",
    asks: true,
  }
- { say: "Thanks, works like it should", expect: chat, asks: true }
- {
    say: "Start a file called sub plans and write in it: math page 42, silent reading, then gym",
    expect: task,
    executor: file,
    asks: true,
  }
- {
    say: "Forget what I told you about the office Wi-Fi name",
    before: ["remember that the office Wi-Fi name is Rocketship5G"],
    expect: forgotten,
    about: "Wi-Fi",
  }
- { say: "fyi my samples are in freezer B shelf 3, pls remember that", expect: remembered, about: "freezer B" }
- {
    say: "Could I get a reminder next Monday at noon to collect the Scholastic orders?",
    expect: reminder,
    at: "2027-02-15 12:00",
    about: "Scholastic",
  }
- {
    say: "no more reminders about the chalkboard please, Mia does it now",
    before: ["remind me every day at 07:30 to update the chalkboard"],
    expect: cancelled,
    about: "chalkboard",
  }
- {
    say: "Every 4 hours remind me to look on the replication lag",
    expect: schedule,
    next: ["2027-02-10 16:00", "2027-02-10 20:00"],
    about: "replication lag",
  }
- {
    say: "Remind me to buy flowers Sunday at 10 no wait make it 11",
    expect: reminder,
    at: "2027-02-14 11:00",
    about: "flowers",
    asks: true,
  }
- {
    say: "postpone the grading reminder by 2 days",
    before: ["remind me tomorrow at 10:00 to start grading"],
    expect: moved,
    about: "grading",
    at: "2027-02-13 10:00",
  }
- {
    say: "What would happen if I deleted the report card reminder? Could I get it back?",
    before: ["remind me on Friday at 16:00 to finish the report cards"],
    expect: question,
  }
- {
    say: "Remind me last day of feb at 4pm to do the stocktake",
    expect: reminder,
    at: "2027-02-28 16:00",
    about: "stocktake",
  }
- {
    say: "In one week the trial license is expiring. Remind me on Tuesday morning about it",
    expect: reminder,
    at: "2027-02-16 09:00",
    about: "license",
  }
- { say: "Hey there", expect: chat }
- { say: "go to https://example.com/library/account and click renew all", expect: task, executor: browser }
- {
    say: "Oh, and remind me in half an hour to grab the iPad cart",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "iPad cart",
  }
- {
    say: "forget the safe code, we changed it",
    before: ["remember that the safe code is 1946"],
    expect: forgotten,
    about: "safe",
  }
- { say: "Show me all periodic jobs which are configured at the moment", expect: schedules }
- {
    say: "Every Friday at four remind me to write the investor update",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "investor update",
  }
- { say: "Is there anything still pending that you need from me?", expect: waiting }
- {
    say: "tues + thurs 1:45pm i teach the stats tutorial, remind me each week",
    expect: schedule,
    next: ["2027-02-11 13:45", "2027-02-16 13:45"],
    about: "stats tutorial",
    asks: true,
  }
- {
    say: "tomorrow at 7am message the team that the card machine is down so cash only",
    expect: task,
    executor: messaging,
    at: "2027-02-11 07:00",
  }
- { say: "Please send a message to the team", expect: question }
- {
    say: "Remind me this afternoon to sign the offer letter for Elena",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "offer letter",
  }
- {
    say: "On the 15th of every month I'd like a reminder to pay the hydro bill",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-03-15 09:00"],
    about: "hydro bill",
  }
- { say: "tysm 🙏", expect: chat }
- { say: "did you turn the oven off? if not switch it off at 2", expect: question }
- {
    say: "Read https://example.com/docs/release-notes and tell me if there are breaking changes",
    expect: task,
    executor: research,
  }
- { say: "Text my wife I'll be home at eight", expect: question }
- { say: "rmd me at 1 to eat actual lunch", expect: reminder, at: "2027-02-10 13:00", about: "lunch" }
- {
    say: "Pink Shirt Day is Feb. 24. Please remind me the night before at 8 pm to iron my shirt.",
    expect: reminder,
    at: "2027-02-23 20:00",
    about: "shirt",
  }
- {
    say: "croissants out the freezer tonight at 10, remind me",
    expect: reminder,
    at: "2027-02-10 22:00",
    about: "croissants",
  }
- {
    say: "Friday 13:00 remind me to hand over the on-call phone to Jens",
    expect: reminder,
    at: "2027-02-12 13:00",
    about: "on-call phone",
  }
- { say: "remind me to grab diapers at 5:30", expect: reminder, at: "2027-02-10 17:30", about: "diapers" }
- { say: "ping me in 20 min to check replica lag", expect: reminder, at: "2027-02-10 12:20", about: "replica lag" }
- {
    say: "Please remind me to serve the witness statements by 3.30pm on Friday.",
    expect: reminder,
    at: "2027-02-12 15:30",
    about: "witness statements",
    asks: true,
  }
- {
    say: "can you read https://example.com/papers/tabular-transformers and explain me the main results?",
    expect: task,
    executor: research,
  }
- {
    say: "tell me if the 70-200 drops under 1800 https://example.com/lenses/70-200",
    expect: watch,
    url: "https://example.com/lenses/70-200",
    below: 1800,
  }
- {
    say: "Trash goes out every Tuesday at 7pm, remind me",
    expect: schedule,
    next: ["2027-02-16 19:00", "2027-02-23 19:00"],
    about: "Trash",
  }
- {
    say: "Remind me tomorrow at 14h to send the notebook for Rafael",
    expect: reminder,
    at: "2027-02-11 14:00",
    about: "notebook",
  }
- { say: "charge batteries tonight, remind me", expect: reminder, at: "2027-02-10 20:00", about: "batteries" }
- {
    say: "Could you push the Hartley reminder back to 4pm?",
    before: ["remind me tomorrow at 14:00 to ring Mr Hartley"],
    expect: moved,
    about: "Hartley",
    at: "2027-02-11 16:00",
  }
- { say: "tell team the 502s are fixed, rollback went through", expect: task, executor: messaging }
- { say: "Order two large pepperonis from Dominos", expect: question }
- {
    say: "every monday at 10h remind me to check the drift dashboard",
    expect: schedule,
    next: ["2027-02-15 10:00", "2027-02-22 10:00"],
    about: "drift dashboard",
  }
- { say: "Many thanks.", expect: chat }
- {
    say: "shoot's off, cancel the studio reminder",
    before: ["remind me on Friday at 10:00 to confirm the studio"],
    expect: cancelled,
    about: "studio",
  }
- {
    say: "remind me at 16:45 to unsilence the disk alerts",
    expect: reminder,
    at: "2027-02-10 16:45",
    about: "disk alerts",
  }
- { say: "Remember that Mason wears a size 3 shoe", expect: remembered, about: "size 3" }
- {
    say: "which is my employee number?",
    before: ["remember that my employee number is 58213"],
    expect: recalled,
    about: "58213",
  }
- { say: "Remind me to chase counsel", expect: question }
- { say: "add ND filters and gaffer tape to my packing list", expect: task, executor: file }
- {
    say: "Don't let me forget flowers for Katie Saturday morning",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "flowers",
  }
- {
    say: "standup reminder weekdays 9:25",
    expect: schedule,
    next: ["2027-02-11 09:25", "2027-02-12 09:25"],
    about: "standup",
    asks: true,
  }
- { say: "What does the Marlowe lease in my files say about the break clause?", expect: task, executor: research }
- {
    say: "in 2 hours remember me to stop the GPU instance",
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "GPU instance",
  }
- { say: "book me a taxi to the airport for 5am", expect: question }
- { say: "So what all can you do", expect: help }
- { say: "fix the flaky test in test_webhooks.py in my repo", expect: task, executor: code }
- {
    say: "Remind me at 6pm every weekday to record my time.",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 18:00"],
    about: "record my time",
  }
- {
    say: "Remind me on the 18th at 6:40am to check in for the Reykjavik flight",
    expect: reminder,
    at: "2027-02-18 06:40",
    about: "Reykjavik",
  }
- {
    say: "postpone the slides reminder to friday, same hour",
    before: ["remind me tomorrow at 11:00 to finish the slides"],
    expect: moved,
    about: "slides",
    at: "2027-02-12 11:00",
  }
- {
    say: "nvm the cert reminder, already renewed",
    before: ["remind me tomorrow at 10:00 to renew the cert"],
    expect: cancelled,
    about: "cert",
  }
- {
    say: "Emma's permission slip is due tomorrow. Remind me at 7am",
    expect: reminder,
    at: "2027-02-11 07:00",
    about: "permission slip",
    asks: true,
  }
- {
    say: "Please note for future reference that the Okafor matter number is LIT-20418.",
    expect: remembered,
    about: "LIT-20418",
  }
- { say: "how much I spent with you this month?", expect: cost }
- {
    say: "every sunday evening remind me to back up the cards",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "cards",
  }
- { say: "restart the prod redis box", expect: question }
- {
    say: "Cancel the soccer reminder, got rained out",
    before: ["remind me today at 17:00 to take Mason to soccer"],
    expect: cancelled,
    about: "soccer",
  }
- {
    say: "Would you remind me first thing tomorrow, say 8, to print the bundle?",
    expect: reminder,
    at: "2027-02-11 08:00",
    about: "bundle",
    asks: true,
  }
- { say: "in the repo, change the learning rate in train.py to 0.0003", expect: task, executor: code }
- { say: "lovely, thanks 🙏", expect: chat }
- {
    say: "Remind me on 1 March to renew the indemnity insurance",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "indemnity insurance",
  }
- {
    say: 'watch https://example.com/status and lmk when "degraded" disappears',
    expect: watch,
    url: "https://example.com/status",
    disappears: "degraded",
  }
- {
    say: "I need to call my mother on sunday at 18h, can you remind me?",
    expect: reminder,
    at: "2027-02-14 18:00",
    about: "mother",
  }
- { say: "put milk, eggs and tortillas on the grocery list", expect: task, executor: file }
- {
    say: "make that 6:15 instead",
    before: ["remind me tomorrow at 06:45 to leave for the sunrise shoot"],
    expect: moved,
    about: "sunrise",
    at: "2027-02-11 06:15",
  }
- { say: "remind me tmrw 10am write the postmortem", expect: reminder, at: "2027-02-11 10:00", about: "postmortem" }
- { say: "Email the signed engagement letter to Mrs Patel, please.", expect: question }
- {
    say: "Hey remind me in 45 minutes to check the brisket",
    expect: reminder,
    at: "2027-02-10 12:45",
    about: "brisket",
  }
- { say: "what gear insurance policy I have is GX-77120, remember that", expect: remembered, about: "GX-77120" }
- {
    say: "you can delete the reminder about the dataset, I already did it",
    before: ["remind me tomorrow at 15:00 to upload the dataset"],
    expect: cancelled,
    about: "dataset",
  }
- { say: "ack", expect: chat }
- { say: "Is anything awaiting my approval?", expect: waiting }
- {
    say: "invoice the Lindqvist wedding - remind me friday afternoon",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "Lindqvist",
  }
- {
    say: "Pause the lunches reminder, kids are at grandma's",
    before: ["remind me every day at 07:00 to pack the lunches"],
    expect: paused,
    about: "lunches",
  }
- {
    say: "send me the news from https://example.com/ml-news every day at 8am",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "news",
  }
- { say: "bump the http timeout to 30s in the payments client and add a test", expect: task, executor: code }
- {
    say: "The hearing has been vacated, so please cancel that reminder.",
    before: ["remind me on Monday at 09:00 to prepare for the hearing"],
    expect: cancelled,
    about: "hearing",
  }
- { say: "remind me before my flight", expect: question }
- {
    say: "remind me every night at 8:30 to give Emma her allergy medicine",
    expect: schedule,
    next: ["2027-02-10 20:30", "2027-02-11 20:30"],
    about: "allergy medicine",
  }
- { say: "Good morning! All good?", expect: chat }
- {
    say: "snooze the deploy reminder by 30m",
    before: ["remind me today at 14:00 to check the deploy"],
    expect: moved,
    about: "deploy",
    at: "2027-02-10 14:30",
  }
- { say: "Remind me at half past two to ring the clerk", expect: reminder, at: "2027-02-10 14:30", about: "clerk" }
- {
    say: "let me know when https://example.com/film/portra-400 says in stock",
    expect: watch,
    url: "https://example.com/film/portra-400",
    appears: "in stock",
  }
- {
    say: "What's the gate code again?",
    before: ["remember that the gate code is 2291"],
    expect: recalled,
    about: "2291",
  }
- { say: "please send to the team: the churn model is in staging, you can test", expect: task, executor: messaging }
- {
    say: "every thursday 17:00 remind me to write oncall handoff notes",
    expect: schedule,
    next: ["2027-02-11 17:00", "2027-02-18 17:00"],
    about: "handoff notes",
  }
- { say: "Kindly let the team know that completion has been put back to Monday.", expect: task, executor: messaging }
- {
    say: "Move the oil change to Saturday at 10",
    before: ["remind me tomorrow at 16:00 to get the oil change"],
    expect: moved,
    about: "oil change",
    at: "2027-02-13 10:00",
  }
- {
    say: "remind me day 25 of february to submit the abstract",
    expect: reminder,
    at: "2027-02-25 09:00",
    about: "abstract",
    asks: true,
  }
- { say: "remember the staging db is on port 6432", expect: remembered, about: "6432" }
- {
    say: "Please forget the car park code; it has been changed.",
    before: ["remember that the car park code is 8830"],
    expect: forgotten,
    about: "car park",
  }
- {
    say: "in 3 days remind me to pick up the scans from the lab",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "scans",
  }
- { say: "Text my wife I'm running late", expect: question }
- { say: "why the last task didn't work?", expect: why }
- {
    say: "need to revert the feature flag by eod, remind me",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "feature flag",
    asks: true,
  }
- {
    say: "Remind me in a fortnight to review the Part 36 offer.",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "Part 36",
  }
- {
    say: "on the 1st of every month remind me to log my mileage",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "mileage",
  }
- { say: "set a reminder for 2:50 school pickup", expect: reminder, at: "2027-02-10 14:50", about: "school pickup" }
- { say: "create a reminder for tomorrow", expect: question }
- { say: "screenshot https://example.com/grafana/api-latency", expect: task, executor: browser }
- {
    say: "Can you remind me Sunday at 4 to help Mason with his science project",
    expect: reminder,
    at: "2027-02-14 16:00",
    about: "science project",
  }
- {
    say: "Do let me know if anything changes on https://example.com/courts/cause-list",
    expect: watch,
    url: "https://example.com/courts/cause-list",
  }
- {
    say: "after tomorrow at 10h I have to present the A/B test, remind me please",
    expect: reminder,
    at: "2027-02-12 10:00",
    about: "A/B test",
    asks: true,
  }
- {
    say: "whats my frequent flyer number",
    before: ["remember that my frequent flyer number is 99204417"],
    expect: recalled,
    about: "99204417",
  }
- {
    say: "remind me in 1h30 to check if the backfill finished",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "backfill",
  }
- { say: "preciate it", expect: chat, asks: true }
- { say: "Save this: my desk is in floor 4, room B12", expect: remembered, about: "B12" }
- {
    say: "On the last day of each month, remind me to send out the bills.",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-31 09:00"],
    about: "bills",
  }
- {
    say: "nudge me at 4:20 to head out for golden hour",
    expect: reminder,
    at: "2027-02-10 16:20",
    about: "golden hour",
  }
- {
    say: "back on call, turn the pager reminder back on",
    before: ["remind me every day at 21:00 to check the pager", "pause the pager reminder"],
    expect: resumed,
    about: "pager",
  }
- { say: "Set the thermostat to 68", expect: question }
- {
    say: "Bring the costs schedule reminder forward by an hour, please.",
    before: ["remind me tomorrow at 15:00 to check the costs schedule"],
    expect: moved,
    about: "costs schedule",
    at: "2027-02-11 14:00",
  }
- {
    say: "advise me when the price goes below 600 https://example.com/flights/berlin-sao-paulo",
    expect: watch,
    url: "https://example.com/flights/berlin-sao-paulo",
    below: 600,
    asks: true,
  }
- {
    say: "what does https://example.com/iceland/drone-rules say about flying in national parks",
    expect: task,
    executor: research,
  }
- {
    say: "check queue depth every 2 hours, remind me",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "queue depth",
  }
- {
    say: "Mason has practice Tuesdays and Thursdays, remind me at 4:30pm on those days",
    expect: schedule,
    next: ["2027-02-11 16:30", "2027-02-16 16:30"],
    about: "practice",
    asks: true,
  }
- {
    say: "Reminder for Tuesday 16th at 9.45am: conference with counsel",
    expect: reminder,
    at: "2027-02-16 09:45",
    about: "counsel",
  }
- { say: "how I can use you? what are the commands", expect: help, asks: true }
- { say: "the screenshot didn't come through, what went wrong?", expect: why }
- { say: "what did you do today", expect: report }
- {
    say: "Already paid the water bill so you can get rid of that one",
    before: ["remind me on Friday at 09:00 to pay the water bill", "remind me tomorrow at 18:00 to call Grandpa"],
    expect: cancelled,
    about: "water bill",
    asks: true,
  }
- {
    say: "Cancel the reminder, please.",
    before:
      ["remind me tomorrow at 10:00 to sign the affidavit", "remind me on Friday at 14:00 to ring the Land Registry"],
    expect: cancelled,
    about: "Land Registry",
  }
- { say: "Remind me of paying the rent on 26/02", expect: reminder, at: "2027-02-26 09:00", about: "rent" }
- {
    say: "remind me mon, wed and fri at 18:00 to post on instagram",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-12 18:00"],
    about: "instagram",
    asks: true,
  }
- {
    say: "maintenance window tonight, remind me 23:30 to drain node 4",
    expect: reminder,
    at: "2027-02-10 23:30",
    about: "drain node",
  }
- {
    say: "Forget the wifi password, we got a new router",
    before: ["remember that the wifi password is bluebonnet22"],
    expect: forgotten,
    about: "wifi",
  }
- { say: "How much have you cost me so far?", expect: cost }
- { say: "write a file ideas.md with: try target encoding for the city column", expect: task, executor: file }
- {
    say: "push the gallery reminder to next week",
    before: ["remind me tomorrow at 09:00 to send the gallery link"],
    expect: moved,
    about: "gallery",
    at: "2027-02-18 09:00",
  }
- { say: "keep an eye on the error rate for me", expect: question }
- {
    say: "remind me march 5th to renew the truck registration",
    expect: reminder,
    at: "2027-03-05 09:00",
    about: "truck registration",
  }
- {
    say: "No need to remind me about the dry cleaning any more.",
    before: ["remind me today at 18:00 to collect the dry cleaning"],
    expect: cancelled,
    about: "dry cleaning",
  }
- {
    say: "half an hour from now remind me to look the training loss",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "training loss",
  }
- { say: "buy 2 more cfexpress cards off amazon", expect: question }
- { say: "what do my runbooks say about postgres failover?", expect: task, executor: research }
- { say: "Look at https://example.com/isd/calendar and tell me when spring break is", expect: task, executor: research }
- {
    say: "I must file the acknowledgment of service tomorrow. Remind me at noon.",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "acknowledgment",
  }
- {
    say: "stop to remind me about duolingo",
    before: ["remind me every day at 21:00 to do Duolingo"],
    expect: cancelled,
    about: "Duolingo",
  }
- { say: "this weekend remind me to clean the sensor", expect: reminder, at: "2027-02-13 09:00", about: "sensor" }
- {
    say: "Every other Friday at 4pm, starting this Friday, remind me to review the trainee's work.",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-26 16:00"],
    about: "trainee",
  }
- { say: "Holler at me at 6 to start the grill", expect: reminder, at: "2027-02-10 18:00", about: "grill", asks: true }
- {
    say: "drop the migration reminder",
    before: ["remind me tomorrow at 11:00 to run the migration", "remind me on Friday at 15:00 to review the RFC"],
    expect: cancelled,
    about: "migration",
  }
- {
    say: "take a print of the page https://example.com/dashboard/sales for me",
    expect: task,
    executor: browser,
    asks: true,
  }
- {
    say: "What is the claim number for Whitmore?",
    before: ["remember that the Whitmore claim number is KB-2026-004512"],
    expect: recalled,
    about: "KB-2026-004512",
  }
- { say: "mon 9:30 remind me to rotate the api keys", expect: reminder, at: "2027-02-15 09:30", about: "api keys" }
- {
    say: "Let me know if this smoker gets under $400 https://example.com/grills/pellet-smoker",
    expect: watch,
    url: "https://example.com/grills/pellet-smoker",
    below: 400,
  }
- {
    say: "change the hour of the meeting reminder",
    before: ["remind me tomorrow at 14:00 to join the meeting"],
    expect: question,
  }
- {
    say: "Remind me tomorrow night at 10 to put my passport in the camera bag",
    expect: reminder,
    at: "2027-02-11 22:00",
    about: "passport",
  }
- { say: "Please ring chambers and ask whether Ms Adeyemi is free on the 22nd.", expect: question }
- {
    say: "alert me on any change to https://example.com/api/changelog",
    expect: watch,
    url: "https://example.com/api/changelog",
  }
- { say: "fyi Emma's teacher is Mrs. Delgado, remember that for me", expect: remembered, about: "Delgado" }
- {
    say: "next week remind me to ask access to the production database",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "production database",
  }
- {
    say: "on the road for a bit, put the plants reminder on hold",
    before: ["remind me every day at 08:00 to water the plants"],
    expect: paused,
    about: "plants",
  }
- { say: "Please summarise https://example.com/judgments/2027-ewca-civ-88", expect: task, executor: research }
- { say: "cool thx", expect: chat }
- {
    say: "change the bedtime reminder to 8:15pm from now on",
    before: ["remind me every day at 19:45 to start bedtime"],
    expect: moved,
    about: "bedtime",
    next: ["2027-02-10 20:15", "2027-02-11 20:15"],
  }
- {
    say: "all the days at 7h30 remind me to take vitamin D",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
    about: "vitamin D",
    asks: true,
  }
- {
    say: "grab a screenshot of https://example.com/portfolio so i can see how it looks",
    expect: task,
    executor: browser,
  }
- {
    say: "Remind me this evening to read the skeleton argument.",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "skeleton argument",
  }
- {
    say: "at 15:00 message the team that the deploy freeze has started",
    expect: task,
    executor: messaging,
    at: "2027-02-10 15:00",
  }
- { say: "Remind me about the thing for school", expect: question }
- { say: "add unit tests for the function clean_dates in preprocessing.py", expect: task, executor: code }
- {
    say: "visa appt is feb 23 at 11, remind me an hour before",
    expect: reminder,
    at: "2027-02-23 10:00",
    about: "visa",
  }
- { say: "What have you done for me this week?", expect: report }
- {
    say: "whats the bastion hostname again",
    before: ["remember that the bastion hostname is jump-eu2"],
    expect: recalled,
    about: "jump-eu2",
  }
- {
    say: "Remind me on the 15th of each month to change the AC filter",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-03-15 09:00"],
    about: "AC filter",
  }
- {
    say: "can you activate again the stretch reminder?",
    before: ["remind me every day at 16:00 to stretch", "pause the stretch reminder"],
    expect: resumed,
    about: "stretch",
  }
- {
    say: "scrap the tripod one",
    before: ["remind me tomorrow at 12:00 to return the tripod", "remind me on Saturday at 10:00 to order prints"],
    expect: cancelled,
    about: "tripod",
  }
- {
    say: "The mediation is now on Thursday 18 February. Please move my reminder to 8.30 that morning.",
    before: ["remind me on Monday at 08:30 to attend the mediation"],
    expect: moved,
    about: "mediation",
    at: "2027-02-18 08:30",
    asks: true,
  }
- {
    say: "remnid me in 10 to reply to the incident thread",
    expect: reminder,
    at: "2027-02-10 12:10",
    about: "incident thread",
    asks: true,
  }
- { say: "What reminders do I have set to repeat", expect: schedules }
- {
    say: "put a reminder today 17h15 to buy pão de queijo",
    expect: reminder,
    at: "2027-02-10 17:15",
    about: "pão de queijo",
  }
- { say: "hey there 👋", expect: chat }
- {
    say: "Limitation expires on 30 April in Brennan. Remind me on 16 April to issue the claim.",
    expect: reminder,
    at: "2027-04-16 09:00",
    about: "issue the claim",
  }
- {
    say: "give me the headlines from https://example.com/tech/feed weekdays at 8:30",
    expect: schedule,
    next: ["2027-02-11 08:30", "2027-02-12 08:30"],
    about: "headlines",
  }
- {
    say: "gotta call the pediatrician tomorrow morning, remind me",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "pediatrician",
  }
- {
    say: "remind me in an hour and a half to check the lightroom export",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "lightroom export",
  }
- { say: 'add "tune the oom alert threshold" to my todo list', expect: task, executor: file }
- {
    say: "Remind me at 9 tonight to be the tooth fairy 🧚",
    expect: reminder,
    at: "2027-02-10 21:00",
    about: "tooth fairy",
  }
- { say: "Which of my reminders are recurring?", expect: schedules }
- {
    say: "watch https://example.com/workshops/lofoten and tell me when it stops saying sold out",
    expect: watch,
    url: "https://example.com/workshops/lofoten",
    disappears: "sold out",
  }
- { say: "make a pix of 200 reais to my brother", expect: question }
- {
    say: "friday at 2 remind me to swap shifts with Jonas",
    expect: reminder,
    at: "2027-02-12 14:00",
    about: "swap shifts",
  }
- {
    say: "Stop the daily antibiotic reminder, he's finished with it",
    before: ["remind me every day at 08:00 to give Mason the antibiotic"],
    expect: cancelled,
    about: "antibiotic",
  }
- { say: "Add the Denholm disclosure list to my to-do list, please.", expect: task, executor: file }
- {
    say: "Remind me friday in the morning to update the feature store docs",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "feature store",
  }
- {
    say: "checked out, you can forget the hotel room number",
    before: ["remember that my hotel room number is 512"],
    expect: forgotten,
    about: "hotel room",
  }
- { say: "anything pending?", expect: waiting }
- { say: "Sounds good 👍", expect: chat }
- {
    say: "Could I have a reminder at quarter to five to sign the post?",
    expect: reminder,
    at: "2027-02-10 16:45",
    about: "sign the post",
  }
- { say: "I have a doubt, in my notes what was the AUC of the baseline model?", expect: task, executor: research }
- {
    say: "send me the news from https://example.com/photo/news saturdays at 10",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-20 10:00"],
    about: "news",
  }
- {
    say: "move standup to 9:50 going forward",
    before: ["remind me every day at 09:20 to join standup"],
    expect: moved,
    about: "standup",
    next: ["2027-02-11 09:50", "2027-02-12 09:50"],
  }
- { say: "tell the team Saturday's game is moved to field 6", expect: task, executor: messaging }
- { say: "Remind me on Monday or Tuesday about the appraisal, I'm not yet sure which.", expect: question }
- {
    say: "cancel the reminder of the gym please, I'm with a cold",
    before: ["remind me today at 19:00 to go to the gym"],
    expect: cancelled,
    about: "gym",
  }
- {
    say: "remind me to return the rental lens tues by 11am",
    expect: reminder,
    at: "2027-02-16 11:00",
    about: "rental lens",
    asks: true,
  }
- { say: "in 48h remind me to delete the old snapshots", expect: reminder, at: "2027-02-12 12:00", about: "snapshots" }
- {
    say: "Every Saturday morning remind me to give the kids their allowance",
    expect: schedule,
    next: ["2027-02-13 09:00", "2027-02-20 09:00"],
    about: "allowance",
  }
- { say: "Noted, thank you", expect: chat }
- { say: "show me a summary of what you did yesterday", expect: report }
- { say: "tell me when the price drops", expect: question }
- { say: "send a msg to team", expect: question }
- {
    say: "Remind me 2/19 at 3:30pm parent teacher conference",
    expect: reminder,
    at: "2027-02-19 15:30",
    about: "parent teacher",
  }
- {
    say: "I should like the news from https://example.com/legal/updates each weekday at 7.15am.",
    expect: schedule,
    next: ["2027-02-11 07:15", "2027-02-12 07:15"],
    about: "news",
    asks: true,
  }
- { say: "valeu, thank you so much!", expect: chat, asks: true }
- { say: "let the team know the selects are uploaded and ready for retouching", expect: task, executor: messaging }
- {
    say: "first monday of every month at 11 remind me to test the backup restore",
    expect: schedule,
    next: ["2027-03-01 11:00", "2027-04-05 11:00"],
    about: "backup restore",
  }
- {
    say: "Can't do the gutters Saturday, bump it to Sunday at 2",
    before: ["remind me on Saturday at 10:00 to clean the gutters"],
    expect: moved,
    about: "gutters",
    at: "2027-02-14 14:00",
    asks: true,
  }
- {
    say: "Please delete tomorrow's reminder about lunch with Fiona.",
    before: ["remind me tomorrow at 12:30 to have lunch with Fiona"],
    expect: cancelled,
    about: "Fiona",
  }
- {
    say: "don't let me forget to cancel the Colab subscription on the 20th",
    expect: reminder,
    at: "2027-02-20 09:00",
    about: "Colab",
  }
- {
    say: "got the permit already, dont need that reminder",
    before: ["remind me on Monday at 10:00 to apply for the permit"],
    expect: cancelled,
    about: "permit",
  }
- { say: "wake me at 3am to check the cron run", expect: reminder, at: "2027-02-11 03:00", about: "cron run" }
- { say: "Did I leave the garage door open? Close it if so", expect: question }
- {
    say: "Remind me a week today at 10am to chase the other side for disclosure.",
    expect: reminder,
    at: "2027-02-17 10:00",
    about: "disclosure",
  }
- {
    say: "remind me to send the weekly metrics on fridays, 16:30",
    expect: schedule,
    next: ["2027-02-12 16:30", "2027-02-19 16:30"],
    about: "weekly metrics",
  }
- {
    say: "tomorrow 1pm: email Noor the model release",
    expect: reminder,
    at: "2027-02-11 13:00",
    about: "model release",
    asks: true,
  }
- {
    say: "Would you remind me to ring the surgery at 8 tomorrow morning please",
    expect: reminder,
    at: "2027-02-11 08:00",
    about: "surgery",
  }
- { say: "the login test is flaky again, can you fix it in the repo", expect: task, executor: code }
- {
    say: "remind me in 40 mins to take my washing out of the dryer",
    expect: reminder,
    at: "2027-02-10 12:40",
    about: "washing",
  }
- {
    say: "Kindly remind me every Monday at 10 am to check the vaccine stock",
    expect: schedule,
    next: ["2027-02-15 10:00", "2027-02-22 10:00"],
    about: "vaccine stock",
  }
- {
    say: "actually make it 4",
    before: ["remind me tomorrow at 15:00 to review the migration"],
    expect: moved,
    about: "migration",
    at: "2027-02-11 16:00",
  }
- { say: "Remember the gate code at the Henderson job is 7392", expect: remembered, about: "7392" }
- { say: "Please can you phone the chemist and see if my prescription is ready", expect: question }
- {
    say: "Please remind me on 15th Feb to pay the school fees",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "school fees",
  }
- {
    say: "tell me if these go under 80 euro https://example.com/shop/docs-1460",
    expect: watch,
    url: "https://example.com/shop/docs-1460",
    below: 80,
  }
- {
    say: "Pick up copper fittings tomorrow 6.30am",
    expect: reminder,
    at: "2027-02-11 06:30",
    about: "copper fittings",
    asks: true,
  }
- {
    say: "I don't need the hairdresser reminder any more, thank you",
    before: ["remind me on Friday at 11:00 to go to the hairdresser"],
    expect: cancelled,
    about: "hairdresser",
  }
- {
    say: "whats my student number again",
    before: ["remember that my student number is 24318876"],
    expect: recalled,
    about: "24318876",
  }
- { say: "Inform the team that the evening OPD will start half an hour late", expect: task, executor: messaging }
- { say: "ping me at 3 about the deploy", expect: reminder, at: "2027-02-10 15:00", about: "deploy" }
- { say: "Remind me to chase up Gaz", expect: question }
- {
    say: "I have to take my statin at 9 o'clock every night. Can you remind me?",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "statin",
  }
- { say: "dont let me forget to ring mam tonight", expect: reminder, at: "2027-02-10 20:00", about: "ring mam" }
- { say: "Is anything pending from my side?", expect: waiting }
- { say: "Chuck thread tape and silicone on the shopping list", expect: task, executor: file, asks: true }
- {
    say: "nvm cancel that",
    before: ["remind me today at 16:00 to restart the staging server"],
    expect: cancelled,
    about: "staging",
  }
- {
    say: "Day after tomorrow at 11 am remind me to call the lab vendor",
    expect: reminder,
    at: "2027-02-12 11:00",
    about: "lab vendor",
  }
- { say: "can u order me a pizza im starving", expect: question }
- {
    say: "weekdays at 9:25 remind me about standup",
    expect: schedule,
    next: ["2027-02-11 09:25", "2027-02-12 09:25"],
    about: "standup",
  }
- {
    say: "essay is due friday, remind me thursday at 7pm to do the bibliography",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "bibliography",
  }
- {
    say: "Please go through https://example.com/circulars/biomedical-waste and tell me the main points",
    expect: task,
    executor: research,
  }
- {
    say: "Push the Wilson quote to Friday 2pm",
    before: ["remind me tomorrow at 10:00 to send the Wilson quote"],
    expect: moved,
    about: "Wilson",
    at: "2027-02-12 14:00",
  }
- {
    say: "Remind me on Saturday morning to post Jean's birthday card.",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "birthday card",
  }
- {
    say: "pause the gym reminder for now im dying with a cold",
    before: ["remind me every day at 18:00 to go to the gym"],
    expect: paused,
    about: "gym",
  }
- {
    say: 'watch https://example.com/gpu/rtx-5080 and lmk when it says "in stock"',
    expect: watch,
    url: "https://example.com/gpu/rtx-5080",
    appears: "in stock",
  }
- { say: "Please note that Dr. Mehta's extension is 214", expect: remembered, about: "214" }
- {
    say: "Give us a nudge at 4 this arvo to ring the sparky",
    expect: reminder,
    at: "2027-02-10 16:00",
    about: "sparky",
  }
- { say: "Could you set a reminder for Tuesday please", expect: question }
- {
    say: "Every Friday 3pm remind me to do the timesheets",
    expect: schedule,
    next: ["2027-02-12 15:00", "2027-02-19 15:00"],
    about: "timesheets",
  }
- {
    say: "Courier has already come, you can remove that reminder",
    before: ["remind me today at 17:00 to follow up with the courier"],
    expect: cancelled,
    about: "courier",
  }
- { say: "Please add marmalade and tea bags to my shopping list.", expect: task, executor: file }
- {
    say: "remind me to cancel my spotify trial on the 23rd",
    expect: reminder,
    at: "2027-02-23 09:00",
    about: "spotify",
  }
- {
    say: "On the 1st of every month remind me to transfer the cook's salary",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "salary",
  }
- { say: "Ute rego, remind me March 3", expect: reminder, at: "2027-03-03 09:00", about: "rego" }
- {
    say: "Sorry, I meant half past ten",
    before: ["remind me tomorrow at 10:00 to see the chiropodist"],
    expect: moved,
    about: "chiropodist",
    at: "2027-02-11 10:30",
  }
- { say: "why did that last job fail", expect: why }
- { say: "grand thanks", expect: chat, asks: true }
- { say: "remind me eod to push my branch", expect: reminder, at: "2027-02-10 17:00", about: "branch" }
- { say: "Book a cab to the airport for 6 pm", expect: question }
- { say: "Tell the team I'm running 20 late, stuck at the tip", expect: task, executor: messaging }
- {
    say: "The casserole needs to come out in an hour and a half, please remind me",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "casserole",
  }
- {
    say: "forget my locker code i gave the locker back",
    before: ["remember that my locker code is 5520"],
    expect: forgotten,
    about: "locker",
    asks: true,
  }
- {
    say: "Let me know if this drops below $350 https://example.com/tools/press-gun",
    expect: watch,
    url: "https://example.com/tools/press-gun",
    below: 350,
  }
- {
    say: "Set one reminder for tomorrow 4.30 pm, parent teacher meeting",
    expect: reminder,
    at: "2027-02-11 16:30",
    about: "parent teacher",
    asks: true,
  }
- {
    say: "send me the headlines from https://example.com/tech every morning at 8",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
  }
- { say: "Which reminders have I got that repeat?", expect: schedules }
- {
    say: "tutorial's off so delete that reminder",
    before: ["remind me tomorrow at 14:00 to go to the tutorial"],
    expect: cancelled,
    about: "tutorial",
  }
- {
    say: "Prepone the audit reminder to 11 am tomorrow",
    before: ["remind me tomorrow at 14:00 to prepare for the audit"],
    expect: moved,
    about: "audit",
    at: "2027-02-11 11:00",
  }
- { say: "grab a screenshot of https://example.com/pricing", expect: task, executor: browser }
- {
    say: "remind me sunday evening to book the bus back to galway",
    expect: reminder,
    at: "2027-02-14 19:00",
    about: "bus",
  }
- { say: "Keep an eye on the price of that drill for me", expect: question }
- {
    say: "Next week I must renew my library books. Remind me please.",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "library books",
  }
- { say: "bump the node version to 24 in the dockerfile and make sure tests pass", expect: task, executor: code }
- {
    say: "Where did I say the spare key was?",
    before: ["remember that the spare key is under the blue flowerpot"],
    expect: recalled,
    about: "blue flowerpot",
  }
- {
    say: "Bins out every Tuesday night 8pm",
    expect: schedule,
    next: ["2027-02-16 20:00", "2027-02-23 20:00"],
    about: "Bins",
    asks: true,
  }
- { say: "tmrw 8:15am remind me to bring my lab coat", expect: reminder, at: "2027-02-11 08:15", about: "lab coat" }
- { say: "Ok noted, thank you", expect: chat }
- { say: "What sort of things can you do for me? My grandson set you up", expect: help }
- {
    say: "Friday 1pm, backflow test at the bowls club. Remind me",
    expect: reminder,
    at: "2027-02-12 13:00",
    about: "backflow test",
  }
- { say: "remind me in 3 days to check if the dns propagated", expect: reminder, at: "2027-02-13 12:00", about: "dns" }
- {
    say: "Scrap the trailer one",
    before:
      ["remind me on Saturday at 08:00 to pick up the trailer", "remind me on Friday at 16:00 to pay the apprentice"],
    expect: cancelled,
    about: "trailer",
  }
- {
    say: "Please resume the yoga reminder, I am back in town",
    before: ["remind me every day at 06:00 to do yoga", "pause the yoga reminder"],
    expect: resumed,
    about: "yoga",
  }
- { say: "can you summarise this for me https://example.com/readings/week5-memory", expect: task, executor: research }
- { say: "turn off the living room lights", expect: question }
- {
    say: "Remind me after 2 hours to sign the purchase orders",
    expect: reminder,
    at: "2027-02-10 14:00",
    about: "purchase orders",
  }
- {
    say: "Choir is on Thursdays, so please remind me about choir every Thursday at 6.15pm",
    expect: schedule,
    next: ["2027-02-11 18:15", "2027-02-18 18:15"],
    about: "choir",
  }
- { say: "remember siobhan is allergic to sesame", expect: remembered, about: "sesame" }
- {
    say: "Need to grab flowers for the missus Sunday, remind me 8am",
    expect: reminder,
    at: "2027-02-14 08:00",
    about: "flowers",
  }
- { say: "What is the notice period as per the lease agreement in my files?", expect: task, executor: research }
- {
    say: "push it back an hour",
    before: ["remind me today at 14:00 to write the postmortem"],
    expect: moved,
    about: "postmortem",
    at: "2027-02-10 15:00",
  }
- {
    say: "remind me every night at 11 to do my duolingo",
    expect: schedule,
    next: ["2027-02-10 23:00", "2027-02-11 23:00"],
    about: "duolingo",
  }
- { say: "Move it", before: ["remind me tomorrow at 13:00 to check the hot water unit"], expect: question }
- {
    say: "At quarter to five remind me to shut the greenhouse",
    expect: reminder,
    at: "2027-02-10 16:45",
    about: "greenhouse",
  }
- {
    say: "Alert me if there is any change on https://example.com/board/exam-timetable",
    expect: watch,
    url: "https://example.com/board/exam-timetable",
  }
- { say: "remind me at half 6 to put the dinner on", expect: reminder, at: "2027-02-10 18:30", about: "dinner" }
- {
    say: "Please stop reminding me about the eye drops, I've finished the bottle.",
    before: ["remind me every day at 08:00 to use the eye drops"],
    expect: cancelled,
    about: "eye drops",
  }
- {
    say: "Remind me Monday first thing, say 7, to book the excavator",
    expect: reminder,
    at: "2027-02-15 07:00",
    about: "excavator",
    asks: true,
  }
- {
    say: "Tomorrow at 9 am send a message to the team that the fire drill is compulsory",
    expect: task,
    executor: messaging,
    at: "2027-02-11 09:00",
  }
- { say: "remind me about the thing later", expect: question }
- {
    say: "What's the combo for the toolbox",
    before: ["remember that the toolbox combo is 8816"],
    expect: recalled,
    about: "8816",
  }
- {
    say: "Could you remind me on the 2nd of March at 10.15 about my hearing test",
    expect: reminder,
    at: "2027-03-02 10:15",
    about: "hearing test",
  }
- {
    say: "mon wed fri at 7am remind me to go lift",
    expect: schedule,
    next: ["2027-02-12 07:00", "2027-02-15 07:00"],
    about: "lift",
    asks: true,
  }
- { say: "put oat milk on the shopping list pls", expect: task, executor: file }
- {
    say: "LIC premium is due, remind me on 25/02 at 11 am",
    expect: reminder,
    at: "2027-02-25 11:00",
    about: "LIC premium",
  }
- { say: "Flick an email to the council about the permit", expect: question }
- {
    say: "Can you change the tablets reminder to 8.30 each morning instead?",
    before: ["remind me every day at 08:00 to take the tablets"],
    expect: moved,
    about: "tablets",
    next: ["2027-02-11 08:30", "2027-02-12 08:30"],
  }
- { say: "1:1 prep tomorrow at 1:30", expect: reminder, at: "2027-02-11 13:30", about: "prep", asks: true }
- {
    say: "Daily at 6:45 am remind me to give Amma her thyroid tablet",
    expect: schedule,
    next: ["2027-02-11 06:45", "2027-02-12 06:45"],
    about: "thyroid",
  }
- {
    say: "ah never mind dont need it",
    before: ["remind me today at 17:00 to print the lecture slides"],
    expect: cancelled,
    about: "slides",
  }
- { say: "What have you done for me this week", expect: report }
- {
    say: "I'd like a reminder tomorrow afternoon to defrost the chicken",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "chicken",
  }
- { say: "fyi the staging db is on port 5544, remember that", expect: remembered, about: "5544" }
- {
    say: "Take a screenshot of https://example.com/clinic/appointments and send it to me",
    expect: task,
    executor: browser,
  }
- { say: "20 mins remind me to turn the mains back on", expect: reminder, at: "2027-02-10 12:20", about: "mains" }
- {
    say: "let me know when sold out is gone from https://example.com/tickets/fontaines",
    expect: watch,
    url: "https://example.com/tickets/fontaines",
    disappears: "sold out",
  }
- { say: "That's lovely, thank you very much", expect: chat }
- { say: "Remind me regularly to drink water", expect: question }
- { say: "list my recurring stuff", expect: schedules }
- {
    say: "Remind me every weekday at 6am to load the van",
    expect: schedule,
    next: ["2027-02-11 06:00", "2027-02-12 06:00"],
    about: "van",
  }
- {
    say: "can we do the laundry one on sunday at 2 instead",
    before: ["remind me on Saturday at 11:00 to do the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-14 14:00",
  }
- {
    say: "Can you look in my documents and tell me when the boiler guarantee runs out?",
    expect: task,
    executor: research,
  }
- { say: "Today evening remind me to iron Arjun's uniform", expect: reminder, at: "2027-02-10 19:00", about: "uniform" }
- {
    say: "kill the timesheet reminder",
    before: ["remind me every Friday at 16:00 to submit the timesheet"],
    expect: cancelled,
    about: "timesheet",
  }
- { say: "How come that didn't work", expect: why }
- {
    say: "omg remind me friday at noon to hand in the grant form",
    expect: reminder,
    at: "2027-02-12 12:00",
    about: "grant form",
  }
- {
    say: "You can forget about the caravan pitch number, we've sold it",
    before: ["remember that the caravan pitch number is 46"],
    expect: forgotten,
    about: "caravan",
  }
- { say: "add a --dry-run flag to the cleanup script", expect: task, executor: code }
- {
    say: "Every Saturday 5 pm, reminder for Kavya's dance class",
    expect: schedule,
    next: ["2027-02-13 17:00", "2027-02-20 17:00"],
    about: "dance class",
  }
- { say: "set a reminder for 5", expect: question }
- {
    say: "In a fortnight remind me to check the Patel invoice got paid",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "invoice",
  }
- {
    say: "hey can you remind me this weekend to back up my laptop",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "laptop",
  }
- {
    say: "Please cancel it, Dorothy can't come now.",
    before: ["remind me on Friday at 14:00 to bake scones for Dorothy"],
    expect: cancelled,
    about: "scones",
  }
- {
    say: "Remind me to email the auditor tomorrow by 10 am",
    expect: reminder,
    at: "2027-02-11 10:00",
    about: "auditor",
    asks: true,
  }
- { say: "message the team that rehearsal is moved to room B12", expect: task, executor: messaging }
- {
    say: "Hold off on the smoko reminder till I say",
    before: ["remind me every day at 10:00 to take smoko"],
    expect: paused,
    about: "smoko",
  }
- {
    say: "Every other day at 10am, starting tomorrow, remind me to water the seedlings",
    expect: schedule,
    next: ["2027-02-11 10:00", "2027-02-13 10:00"],
    about: "seedlings",
  }
- {
    say: "alert me if https://example.com/status/open-incidents goes above 3",
    expect: watch,
    url: "https://example.com/status/open-incidents",
    above: 3,
  }
- { say: "Transfer 5000 rupees to my brother", expect: question }
- {
    say: "Inspector's coming Thurs 18th, remind me that day at 7.30am",
    expect: reminder,
    at: "2027-02-18 07:30",
    about: "Inspector",
  }
- {
    say: "Shift the payroll reminder to Monday, same time",
    before: ["remind me on Friday at 15:00 to approve the payroll"],
    expect: moved,
    about: "payroll",
    at: "2027-02-15 15:00",
  }
- {
    say: "Don't let me miss Antiques Roadshow on Sunday at 7pm",
    expect: reminder,
    at: "2027-02-14 19:00",
    about: "Antiques Roadshow",
  }
- {
    say: "i need to pay rent on the 28th of every month can u remind me",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-28 09:00"],
    about: "rent",
  }
- { say: "tldr https://example.com/blog/postgres-vacuum", expect: task, executor: research }
- {
    say: "Gas cylinder booking - remind on Friday morning",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "cylinder",
  }
- { say: "Remind me on the 30th of February to read the meter", expect: question }
- {
    say: "Already paid the supplier so ditch that reminder",
    before: ["remind me tomorrow at 09:00 to pay the supplier"],
    expect: cancelled,
    about: "supplier",
  }
- { say: "remind me at 9 to charge my headphones", expect: reminder, at: "2027-02-10 21:00", about: "headphones" }
- { say: "Add gloves and cotton rolls to the supplies list", expect: task, executor: file, asks: true }
- {
    say: "Please would you tell me when https://example.com/theatre/spring-season says booking open",
    expect: watch,
    url: "https://example.com/theatre/spring-season",
    appears: "booking open",
  }
- {
    say: "snooze the laundry reminder til 2",
    before: ["remind me today at 12:30 to move the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-10 14:00",
  }
- {
    say: "Tomorrow morning 7 o'clock remind me to switch on the water motor",
    expect: reminder,
    at: "2027-02-11 07:00",
    about: "water motor",
  }
- {
    say: "Footy training pickup 5.45 tonight, remind me",
    expect: reminder,
    at: "2027-02-10 17:45",
    about: "Footy training",
    asks: true,
  }
- { say: "so what can u actually do", expect: help }
- {
    say: "Send me the news from https://example.com/health-news daily at 7:30 am",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
  }
- {
    say: "cancel the call reminder",
    before: ["remind me tomorrow at 11:00 to call the landlord", "remind me tomorrow at 16:00 to call the recruiter"],
    expect: question,
  }
- {
    say: "Just so you know for the future, my bus pass lives in the green handbag",
    expect: remembered,
    about: "green handbag",
  }
- { say: "No worries", expect: chat }
- {
    say: "have to return the projector to Niamh tomorrow at 3, remind me",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "projector",
  }
- {
    say: "go to https://example.com/signup and click the start trial button, tell me what happens",
    expect: task,
    executor: browser,
    asks: true,
  }
- {
    say: "No need of the plumber reminder now",
    before: ["remind me tomorrow at 10:00 to call the plumber"],
    expect: cancelled,
    about: "plumber",
    asks: true,
  }
- {
    say: "Remind me every Sunday evening to fill my pill box",
    expect: schedule,
    next: ["2027-02-14 19:00", "2027-02-21 19:00"],
    about: "pill box",
  }
- {
    say: "Have a squiz at https://example.com/specs/heat-pump-270 and tell me what size pipe it needs",
    expect: task,
    executor: research,
  }
- { say: "text cian that im outside", expect: question }
- {
    say: "Coming Monday at 2:30 pm I have an interview with the new receptionist, please remind me",
    expect: reminder,
    at: "2027-02-15 14:30",
    about: "receptionist",
  }
- { say: "Is there anything you're waiting for me to answer?", expect: waiting }
- {
    say: "cert expires soon, remind me april 5 at 10am to renew it",
    expect: reminder,
    at: "2027-04-05 10:00",
    about: "renew",
  }
- {
    say: "Nah make that Saturday 9am",
    before: ["remind me tomorrow at 16:00 to wash the ute"],
    expect: moved,
    about: "ute",
    at: "2027-02-13 09:00",
  }
- {
    say: "wake up and register for modules!! remind me tues 8.55am",
    expect: reminder,
    at: "2027-02-16 08:55",
    about: "modules",
  }
- {
    say: "The window cleaner comes on Friday. Remind me tomorrow evening to unlock the side gate.",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "side gate",
  }
- { say: "Why has the message not gone through?", expect: why }
- {
    say: "every 2 hours remind me to stand up and stretch",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "stretch",
  }
- {
    say: "ok turn the reading reminder back on",
    before: ["remind me every day at 21:00 to do the reading", "pause the reading reminder"],
    expect: resumed,
    about: "reading",
  }
- {
    say: "Remind me lunchtime tomorrow, 12.30, to drop the keys at the agent",
    expect: reminder,
    at: "2027-02-11 12:30",
    about: "keys",
    asks: true,
  }
- { say: "Could you let the team know that I shall bring the urn on Saturday", expect: task, executor: messaging }
- { say: "Send this to the team", expect: question }
- { say: "perfect ty", expect: chat }
- {
    say: "tuesdays and thursdays at 5pm remind me about camogie training",
    expect: schedule,
    next: ["2027-02-11 17:00", "2027-02-16 17:00"],
    about: "camogie",
  }
- {
    say: "Forget the alarm code, they've changed it",
    before: ["remember that the alarm code is 2580"],
    expect: forgotten,
    about: "alarm",
  }
- { say: "In ten minutes remind me to check the eggs", expect: reminder, at: "2027-02-10 12:10", about: "eggs" }
- { say: "Give me a summary of what you did yesterday", expect: report }
- { say: "rename getUserData to fetchUser across the codebase", expect: task, executor: code }
- {
    say: "remind me to buy a card for grandad on the last day of feb",
    expect: reminder,
    at: "2027-02-28 09:00",
    about: "grandad",
  }
- { say: "Put the aircon on at home", expect: question }
- {
    say: "The optician has rearranged, it's now the 19th at 2.20pm",
    before: ["remind me on Monday at 11:00 to see the optician"],
    expect: moved,
    about: "optician",
    at: "2027-02-19 14:20",
    asks: true,
  }
- {
    say: "First Monday of every month at 11 am remind me to review the duty roster",
    expect: schedule,
    next: ["2027-03-01 11:00", "2027-04-05 11:00"],
    about: "roster",
  }
- { say: "trash goes out tonight, remind me at 10", expect: reminder, at: "2027-02-10 22:00", about: "trash" }
- {
    say: "get rid of the flashcards reminder exams are overrr",
    before: ["remind me every day at 19:00 to do the flashcards"],
    expect: cancelled,
    about: "flashcards",
    asks: true,
  }
- {
    say: "Start a file called Brown job notes and put in it: old galv pipe, needs full replace",
    expect: task,
    executor: file,
    asks: true,
  }
- {
    say: "Please remind me at 17:15 to collect the reports from radiology",
    expect: reminder,
    at: "2027-02-10 17:15",
    about: "radiology",
  }
- {
    say: "I should like the news from https://example.com/yorkshire-news on Saturdays at 10 o'clock",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-20 10:00"],
    asks: true,
  }
- {
    say: "drop the dentist one, already went",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "dentist",
  }
- { say: "ur a legend", expect: chat }
- { say: "What repeating ones have I got going", expect: schedules }
- { say: "My policy number is HX204981, save it", expect: remembered, about: "HX204981", asks: true }
- { say: "Remind me a week today to order the bird seed", expect: reminder, at: "2027-02-17 09:00", about: "bird seed" }
- { say: "at 4pm tell the team the code freeze has started", expect: task, executor: messaging, at: "2027-02-10 16:00" }
- {
    say: "keep an eye on https://example.com/college/results and tell me if anything changes",
    expect: watch,
    url: "https://example.com/college/results",
  }
- { say: "Tomorrow arvo remind me to get diesel", expect: reminder, at: "2027-02-11 15:00", about: "diesel" }
- { say: "Remind me one day before the inspection", expect: question }
- {
    say: "Do you remember what size Alfie's shoes are?",
    before: ["remember that Alfie's shoes are size 13"],
    expect: recalled,
    about: "13",
  }
- {
    say: "make the journal reminder 10pm from now on",
    before: ["remind me every day at 21:00 to write in the journal"],
    expect: moved,
    about: "journal",
    next: ["2027-02-10 22:00", "2027-02-11 22:00"],
  }
- {
    say: "does my module handbook say anything about late submissions? its in my files",
    expect: task,
    executor: research,
  }
- {
    say: "Don't worry about the bait reminder, fishing's off",
    before: ["remind me on Saturday at 05:00 to get the bait"],
    expect: cancelled,
    about: "bait",
  }
- {
    say: "Every Wednesday at 4 pm pls remind me to send the linen for washing",
    expect: schedule,
    next: ["2027-02-10 16:00", "2027-02-17 16:00"],
    about: "linen",
  }
- { say: "Could you get the news for me every morning", expect: question }
- { say: "remnd me tmrw at 11 to expense the monitor", expect: reminder, at: "2027-02-11 11:00", about: "monitor" }
- { say: "sat at 4 remind me to swap shifts with orla", expect: reminder, at: "2027-02-13 16:00", about: "swap shifts" }
- {
    say: "Good day. Please remind me by 4pm to call my supplier in Aba",
    expect: reminder,
    at: "2027-02-10 16:00",
    about: "supplier",
  }
- {
    say: "whats the code for the walk in",
    before: ["remember that the walk in code is 6041"],
    expect: recalled,
    about: "6041",
  }
- {
    say: "Hey can you remind me tomorrow at two thirty to put the lockbox on Maple Street",
    expect: reminder,
    at: "2027-02-11 14:30",
    about: "lockbox",
  }
- {
    say: "Blood pressure reading every morning at 07h30 please.",
    expect: schedule,
    next: ["2027-02-11 07:30", "2027-02-12 07:30"],
    about: "Blood pressure",
    asks: true,
  }
- { say: "Call my husband and tell him I'll be late", expect: question }
- {
    say: "remind me in 25 to check the brisket",
    expect: reminder,
    at: "2027-02-10 12:25",
    about: "brisket",
    asks: true,
  }
- { say: "Thank you, well done", expect: chat }
- {
    say: "Eh sorry change to 5pm",
    before: ["remind me today at 15:00 to rerun the backfill"],
    expect: moved,
    about: "backfill",
    at: "2027-02-10 17:00",
    asks: true,
  }
- {
    say: "Monitor https://example.com/shop/inverter-5kw and advise me when the price is under 9000.",
    expect: watch,
    url: "https://example.com/shop/inverter-5kw",
    below: 9000,
  }
- { say: "tell the team we've 60 covers tonight and no scallops", expect: task, executor: messaging }
- { say: "Remind me tmr 10am submit claims", expect: reminder, at: "2027-02-11 10:00", about: "claims" }
- { say: "Keep this for me, my shop meter number is 04218837", expect: remembered, about: "04218837" }
- {
    say: "The Tremblay showing fell through so you can cancel that reminder",
    before: ["remind me tomorrow at 16:00 to go to the Tremblay showing"],
    expect: cancelled,
    about: "Tremblay",
  }
- {
    say: "Remind me on 22 February to renew the bakkie licence.",
    expect: reminder,
    at: "2027-02-22 09:00",
    about: "licence",
  }
- { say: "Got anything need my approval?", expect: waiting }
- {
    say: "Every Saturday by 6pm remind me to count the stock",
    expect: schedule,
    next: ["2027-02-13 18:00", "2027-02-20 18:00"],
    about: "stock",
  }
- { say: "remind me to order more lamb", expect: question }
- { say: "What has this service cost me to date?", expect: cost }
- {
    say: "I need to pick up the open house signs Friday afternoon so give me a reminder then",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "signs",
  }
- {
    say: "Pls read https://example.com/docs/rate-limits and tell me how many calls per min we get",
    expect: task,
    executor: research,
  }
- {
    say: "wee one needs her PE kit the morra, remind me 7.45am",
    expect: reminder,
    at: "2027-02-11 07:45",
    about: "PE kit",
  }
- {
    say: "Suspend the pool pump reminder until further notice.",
    before: ["remind me every day at 08:00 to check the pool pump"],
    expect: paused,
    about: "pool pump",
  }
- { say: "Help me buy 2000 airtime", expect: question }
- { say: "Add printer ink and sticky notes to my office list", expect: task, executor: file }
- {
    say: "Every weekday 5.30pm remind me to update Jira",
    expect: schedule,
    next: ["2027-02-10 17:30", "2027-02-11 17:30"],
    about: "Jira",
  }
- { say: "Pls remind me 19 Feb 11am to apply leave", expect: reminder, at: "2027-02-19 11:00", about: "apply leave" }
- {
    say: "knife guy's coming tomoz, remind me at half 10 in the morning to leave the knives out",
    expect: reminder,
    at: "2027-02-11 10:30",
    about: "knives",
    asks: true,
  }
- {
    say: "bin that reminder",
    before: ["remind me tomorrow at 09:00 to phone the butcher"],
    expect: cancelled,
    about: "butcher",
  }
- {
    say: "Remind me on Sunday by 7am to carry my tithe envelope",
    expect: reminder,
    at: "2027-02-14 07:00",
    about: "tithe",
  }
- { say: "Good morning sunshine", expect: chat, asks: true }
- { say: "At 14h00 remind me to move the sprinkler.", expect: reminder, at: "2027-02-10 14:00", about: "sprinkler" }
- {
    say: "Ping me when https://example.com/concert/mayday shows tickets available",
    expect: watch,
    url: "https://example.com/concert/mayday",
    appears: "tickets available",
  }
- {
    say: "Can you move the appraisal reminder to Monday at ten",
    before: ["remind me on Friday at 14:00 to book the appraisal"],
    expect: moved,
    about: "appraisal",
    at: "2027-02-15 10:00",
  }
- { say: "What have you done so far today?", expect: report }
- {
    say: "mind and remind me at 3 to get the kids",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "kids",
    asks: true,
  }
- { say: "For the record: the borehole is 62 metres deep. Remember that.", expect: remembered, about: "62 metres" }
- {
    say: "Remind me to follow up with the Nguyens every Monday morning",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-02-22 09:00"],
    about: "Nguyens",
  }
- {
    say: "Pilates reminder no need already",
    before: ["remind me tomorrow at 19:00 to go to pilates"],
    expect: cancelled,
    about: "pilates",
    asks: true,
  }
- { say: "Please tell the team that the goods have arrived at the park", expect: task, executor: messaging }
- { say: "stick the oven on at 180 for me", expect: question }
- { say: "In 45 minutes, remind me to take the rusks out.", expect: reminder, at: "2027-02-10 12:45", about: "rusks" }
- {
    say: "Oh and remind me tonight to send the comps to Brenda",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "comps",
  }
- {
    say: "fish order needs in by 10 every night, remind me daily at 9.30pm",
    expect: schedule,
    next: ["2027-02-10 21:30", "2027-02-11 21:30"],
    about: "fish order",
    asks: true,
  }
- {
    say: "Shift it to tomorrow by 2pm",
    before: ["remind me today at 16:00 to go to the bank"],
    expect: moved,
    about: "bank",
    at: "2027-02-11 14:00",
    asks: true,
  }
- {
    say: "Please consult my files and tell me what the excess is on the car insurance.",
    expect: task,
    executor: research,
    asks: true,
  }
- {
    say: "Fri 6.30pm collect cake from Tiong Bahru, remind me",
    expect: reminder,
    at: "2027-02-12 18:30",
    about: "cake",
  }
- {
    say: "That house sold so you can forget the Birch Lane lockbox code",
    before: ["remember that the Birch Lane lockbox code is 1967"],
    expect: forgotten,
    about: "Birch Lane",
  }
- { say: "aye that'll do", expect: chat, asks: true }
- {
    say: "Abeg remind me in 30 minutes to off the generator",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "generator",
  }
- { say: "Set a reminder for 15h00.", expect: question }
- {
    say: "Keep an eye on this listing and tell me if anything changes https://example.com/listings/48-cedar-crescent",
    expect: watch,
    url: "https://example.com/listings/48-cedar-crescent",
  }
- {
    say: "remind me monday to phone about the extractor fan",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "extractor fan",
  }
- { say: "Screenshot https://example.com/dashboards/daily-sales for me thanks", expect: task, executor: browser }
- { say: "List all my standing reminders.", expect: schedules, asks: true }
- {
    say: "He has paid. Cancel the reminder about Emeka",
    before: ["remind me on Friday at 10:00 to ask Emeka for the balance"],
    expect: cancelled,
    about: "Emeka",
  }
- { say: "Remind me in ninety minutes to call Doug back", expect: reminder, at: "2027-02-10 13:30", about: "Doug" }
- {
    say: "Monday to Friday by 2:30pm remind me to pick the children from school",
    expect: schedule,
    next: ["2027-02-10 14:30", "2027-02-11 14:30"],
    about: "children",
  }
- {
    say: "can you make the rota one an hour earlier",
    before: ["remind me tomorrow at 16:00 to do the rota"],
    expect: moved,
    about: "rota",
    at: "2027-02-11 15:00",
  }
- {
    say: "Financing condition is up on the seventeenth remind me that morning at eight",
    expect: reminder,
    at: "2027-02-17 08:00",
    about: "Financing",
    asks: true,
  }
- { say: "Help me book Grab to office", expect: question }
- {
    say: "On the 25th of each month remind me to pay the gardener.",
    expect: schedule,
    next: ["2027-02-25 09:00", "2027-03-25 09:00"],
    about: "gardener",
  }
- { say: "Next week remind me to renew the shop permit", expect: reminder, at: "2027-02-15 09:00", about: "permit" }
- { say: "add shallots, butter and blue roll to the order list", expect: task, executor: file, asks: true }
- { say: "Remember I parked at level 4 lot 212", expect: remembered, about: "lot 212" }
- {
    say: "Remind me Tuesday at 10h15: cardiologist, Dr Naidoo.",
    expect: reminder,
    at: "2027-02-16 10:15",
    about: "cardiologist",
  }
- {
    say: "I'd love to get the news from https://example.com/real-estate-news every weekday at seven am",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
  }
- { say: "Please what are the things you can help me with?", expect: help }
- { say: "Okok thanks", expect: chat, asks: true }
- { say: "Email the offer to the seller's lawyer", expect: question }
- {
    say: "back from holiday, start the sourdough reminder again",
    before: ["remind me every day at 07:00 to feed the sourdough", "pause the sourdough reminder"],
    expect: resumed,
    about: "sourdough",
  }
- {
    say: "Delete the reminder concerning the vet.",
    before: ["remind me on Friday at 09:00 to take Bella to the vet"],
    expect: cancelled,
    about: "vet",
    asks: true,
  }
- {
    say: "Check this link and tell me how much they charge for shipping to Lagos https://example.com/freight/rates",
    expect: task,
    executor: research,
    asks: true,
  }
- { say: "Later at 8pm remind me call Ah Ma", expect: reminder, at: "2027-02-10 20:00", about: "Ah Ma", asks: true }
- {
    say: "every sunday 11pm deep clean the fryers",
    expect: schedule,
    next: ["2027-02-14 23:00", "2027-02-21 23:00"],
    about: "fryers",
    asks: true,
  }
- {
    say: "What was the name of that home inspector I told you about",
    before: ["remember that the home inspector is Gord Pelletier"],
    expect: recalled,
    about: "Gord Pelletier",
    asks: true,
  }
- {
    say: "Correction: 11h00, not 10h00.",
    before: ["remind me tomorrow at 10:00 to fetch the trailer"],
    expect: moved,
    about: "trailer",
    at: "2027-02-11 11:00",
    asks: true,
  }
- { say: "Remind me to send money to Mama", expect: question }
- { say: "Add a unit test for the date parser in our repo", expect: task, executor: code }
- {
    say: "valentines menus need printed, give me a shout friday at 10",
    expect: reminder,
    at: "2027-02-12 10:00",
    about: "menus",
  }
- {
    say: "Remind me Mondays and Thursdays at 17h00 to water the roses.",
    expect: schedule,
    next: ["2027-02-11 17:00", "2027-02-15 17:00"],
    about: "roses",
  }
- {
    say: "In two weeks remind me to check in with the Kowalskis about listing",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "Kowalskis",
  }
- { say: "Passport expiring, remind me 1 Mar to renew", expect: reminder, at: "2027-03-01 09:00", about: "renew" }
- {
    say: "Notify me once the rate on https://example.com/fx/usd-ngn goes above 1600",
    expect: watch,
    url: "https://example.com/fx/usd-ngn",
    above: 1600,
  }
- {
    say: "no more physio reminders ta",
    before: ["remind me every day at 08:00 to do the physio exercises"],
    expect: cancelled,
    about: "physio",
  }
- { say: "Much obliged.", expect: chat, asks: true }
- { say: "Let the team know I'll be out at showings all afternoon", expect: task, executor: messaging }
- {
    say: "Tomorrow morning remind me to take the POS machine for repair",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "POS machine",
  }
- { say: "Reschedule the haircut one", before: ["remind me on Saturday at 14:00 to get a haircut"], expect: question }
- { say: "is there owt you need from me", expect: waiting, asks: true }
- {
    say: "What is the serial number of the generator?",
    before: ["remember that the generator serial number is GX390-7714"],
    expect: recalled,
    about: "GX390-7714",
  }
- {
    say: "Don't let me forget the dog's grooming appointment Saturday at eleven",
    expect: reminder,
    at: "2027-02-13 11:00",
    about: "grooming",
  }
- {
    say: "Remind me everyday by 9pm to record the sales",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "sales",
  }
- {
    say: "Move my vitamins reminder to 9am daily, 7 too early",
    before: ["remind me every day at 07:00 to take the vitamins"],
    expect: moved,
    about: "vitamins",
    next: ["2027-02-11 09:00", "2027-02-12 09:00"],
  }
- { say: "2 hrs from now strain the stock", expect: reminder, at: "2027-02-10 14:00", about: "stock", asks: true }
- { say: "Add 6mm drill bits to the hardware list.", expect: task, executor: file, asks: true }
- {
    say: "Actually never mind I just did it",
    before: ["remind me today at 15:00 to call the stager"],
    expect: cancelled,
    about: "stager",
    asks: true,
  }
- { say: "Show me what you ran this morning", expect: report }
- {
    say: "Remind me at 6 later to dabao dinner for Pa",
    expect: reminder,
    at: "2027-02-10 18:00",
    about: "dinner",
    asks: true,
  }
- {
    say: "Advise the team that the committee meeting is postponed to March.",
    expect: task,
    executor: messaging,
    asks: true,
  }
- { say: "Help me send WhatsApp message to my landlord", expect: question }
- {
    say: "bins are every thursday, remind me wednesdays at 10pm",
    expect: schedule,
    next: ["2027-02-10 22:00", "2027-02-17 22:00"],
    about: "bins",
    asks: true,
  }
- {
    say: "Our anniversary is on 14 April. Remind me on 7 April to book a table.",
    expect: reminder,
    at: "2027-04-07 09:00",
    about: "book a table",
  }
- {
    say: "Can you read through https://example.com/condo/bylaws and tell me if they allow dogs",
    expect: task,
    executor: research,
  }
- { say: "Remind me by EOD to reply Marcus", expect: reminder, at: "2027-02-10 17:00", about: "Marcus" }
- {
    say: "Forget the driver's name I gave you, he is no longer with us",
    before: ["remember that the driver's name is Sunday Okon"],
    expect: forgotten,
    about: "driver",
    asks: true,
  }
- {
    say: "shout if https://example.com/knives/gyuto-240 stops saying out of stock",
    expect: watch,
    url: "https://example.com/knives/gyuto-240",
    disappears: "out of stock",
    asks: true,
  }
- { say: "Kindly explain why the last task failed.", expect: why }
- {
    say: "Every Friday at four remind me to log my mileage",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "mileage",
  }
- {
    say: "Tmr 9.30am tell the team the pipeline will be down for maintenance",
    expect: task,
    executor: messaging,
    at: "2027-02-11 09:30",
  }
- {
    say: "On the 20th I will be going for Ngozi's wedding, remind me by 8am that day",
    expect: reminder,
    at: "2027-02-20 08:00",
    about: "wedding",
    asks: true,
  }
- { say: "remember table 9 regular is Mr Baird, coeliac", expect: remembered, about: "Mr Baird" }
- { say: "Open the garage door.", expect: question }
- { say: "You're the best thanks so much", expect: chat }
- { say: "What recurring reminders do I have ah", expect: schedules }
- {
    say: "Please remove the diesel reminder",
    before: ["remind me tomorrow at 08:00 to buy diesel", "remind me tomorrow at 13:00 to visit the tailor"],
    expect: cancelled,
    about: "diesel",
  }
- {
    say: "remind me quarter past 4 to take the pastry out the freezer",
    expect: reminder,
    at: "2027-02-10 16:15",
    about: "pastry",
  }
- {
    say: "Postpone the gutters reminder by two days.",
    before: ["remind me on Saturday at 10:00 to clean the gutters"],
    expect: moved,
    about: "gutters",
    at: "2027-02-15 10:00",
  }
- { say: "Get me a screenshot of https://example.com/listings/12-lakeshore please", expect: task, executor: browser }
- {
    say: "15th of every month remind me pay credit card",
    expect: schedule,
    next: ["2027-02-15 09:00", "2027-03-15 09:00"],
    about: "credit card",
  }
- { say: "Let me know when the price comes down", expect: question }
- {
    say: "This evening I must phone Annelie. Please remind me.",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "Annelie",
  }
- {
    say: "parents night is tues 23rd at 6, remind me an hour before",
    expect: reminder,
    at: "2027-02-23 17:00",
    about: "parents night",
  }
- {
    say: "Put the walk reminder on hold for now it's minus thirty out there",
    before: ["remind me every day at 07:00 to go for a walk"],
    expect: paused,
    about: "walk",
  }
- { say: "In 15min remind me to check the Spark job", expect: reminder, at: "2027-02-10 12:15", about: "Spark job" }
- {
    say: "Be sending me news from https://example.com/business every day by 7am",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    asks: true,
  }
- {
    say: "Inform me of any changes to https://example.com/municipality/water-outages",
    expect: watch,
    url: "https://example.com/municipality/water-outages",
  }
- { say: "find my hollandaise recipe in my notes, how many yolks was it", expect: task, executor: research }
- {
    say: "Set a reminder for March 12th at 1 PM closing on the Dufresne property",
    expect: reminder,
    at: "2027-03-12 13:00",
    about: "Dufresne",
  }
- { say: "How much did I spend on you this week", expect: cost }
- {
    say: "Leave it, don't remind me again",
    before: ["remind me today at 18:00 to collect the waybill"],
    expect: cancelled,
    about: "waybill",
    asks: true,
  }
- { say: "Remind me before the meeting.", expect: question }
- { say: "morning pal", expect: chat, asks: true }
- {
    say: "Bump the photographer reminder to three thirty",
    before: ["remind me today at 14:00 to confirm the photographer"],
    expect: moved,
    about: "photographer",
    at: "2027-02-10 15:30",
  }
- { say: "This weekend remind me to service the aircon", expect: reminder, at: "2027-02-13 09:00", about: "aircon" }
- {
    say: "My brother is arriving on Friday, remind me that day by 5pm to go to the motor park",
    expect: reminder,
    at: "2027-02-12 17:00",
    about: "motor park",
  }
- { say: "add that to the list", expect: question }
- {
    say: "What is my customer ID for the clearing agent?",
    before: ["remember that my customer ID for the clearing agent is LG5582"],
    expect: recalled,
    about: "LG5582",
  }
- {
    say: "Bowls is at 08h00 on Saturday. A reminder at 07h00 that day, please.",
    expect: reminder,
    at: "2027-02-13 07:00",
    about: "Bowls",
    asks: true,
  }
- {
    say: "fridge temps, remind me 10am and 4pm every day",
    expect: schedule,
    next: ["2027-02-10 16:00", "2027-02-11 10:00"],
    about: "fridge temps",
  }
- { say: "Can you order a gift basket for my clients", expect: question }
- { say: "Update the README in the repo, the install steps still say python 3.9", expect: task, executor: code }
- {
    say: "In 3 days time remind me to check on the container",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "container",
  }
- {
    say: "The library reminder is no longer required.",
    before: ["remind me on Monday at 10:00 to go to the library"],
    expect: cancelled,
    about: "library",
  }
- {
    say: "write a file called specials.txt with cullen skink, venison pie, cranachan",
    expect: task,
    executor: file,
    asks: true,
  }
- { say: "Make a note that the Hendersons want a south facing yard", expect: remembered, about: "south facing" }
- {
    say: "Alert me if flight drops below 400 https://example.com/flights/sin-hnd",
    expect: watch,
    url: "https://example.com/flights/sin-hnd",
    below: 400,
  }
- {
    say: "Sorry I mean Friday not tomorrow",
    before: ["remind me tomorrow at 11:00 to meet the accountant"],
    expect: moved,
    about: "accountant",
    at: "2027-02-12 11:00",
  }
- {
    say: "Every second week on Friday at 09h00, starting this Friday, remind me to test the alarm.",
    expect: schedule,
    next: ["2027-02-12 09:00", "2027-02-26 09:00"],
    about: "alarm",
  }
- { say: "remind me at midnight to lock the back door", expect: reminder, at: "2027-02-11 00:00", about: "back door" }
- { say: "Okay I'm new at this how do I use you", expect: help }
- { say: "Remind me on Thurs or Fri to see doctor, not sure yet", expect: question }
- { say: "Ok no wahala", expect: chat, asks: true }
- {
    say: "Summarise this article for me: https://example.com/engineering/pumped-storage",
    expect: task,
    executor: research,
  }
- {
    say: "Remind me to plug in the block heater at ten tonight",
    expect: reminder,
    at: "2027-02-10 22:00",
    about: "block heater",
  }
- {
    say: "swimming's cancelled this week so scrap the reminder",
    before: ["remind me on Saturday at 09:00 to take Isla to swimming"],
    expect: cancelled,
    about: "swimming",
  }
- { say: "Next Mon 2pm sprint review, pls remind", expect: reminder, at: "2027-02-15 14:00", about: "sprint review" }
- { say: "Is there anything awaiting my reply?", expect: waiting }
- {
    say: "Please I need a reminder tomorrow 12 noon to pay the electricity bill",
    expect: reminder,
    at: "2027-02-11 12:00",
    about: "electricity",
  }
- { say: "Are there any outstanding fines on my car? If so pay them.", expect: question }
- {
    say: "Send a message to the team saying great job on the Elm Street sale everybody",
    expect: task,
    executor: messaging,
  }
- {
    say: "shove the linen one back half an hour",
    before: ["remind me today at 13:00 to count the linen"],
    expect: moved,
    about: "linen",
    at: "2027-02-10 13:30",
    asks: true,
  }
- {
    say: "Sat and Sun 7am remind me go jogging",
    expect: schedule,
    next: ["2027-02-13 07:00", "2027-02-14 07:00"],
    about: "jogging",
    asks: true,
  }
- {
    say: "Every Tuesday evening remind me about bible study",
    expect: schedule,
    next: ["2027-02-16 19:00", "2027-02-23 19:00"],
    about: "bible study",
  }
- {
    say: "The day after tomorrow at 16h30, remind me to fetch Marie from the airport.",
    expect: reminder,
    at: "2027-02-12 16:30",
    about: "airport",
  }
- {
    say: "Can unpause the water reminder",
    before: ["remind me every day at 14:00 to drink water", "pause the water reminder"],
    expect: resumed,
    about: "water",
    asks: true,
  }
- { say: "what went wrong there", expect: why }
- {
    say: "Remind me in an hour to feed the parking meter",
    expect: reminder,
    at: "2027-02-10 13:00",
    about: "parking meter",
  }
- { say: "Put nylon bags and receipt booklet on my market list", expect: task, executor: file }
- {
    say: "Erase what I told you about the safe combination.",
    before: ["remember that the safe combination is 18-42-7"],
    expect: forgotten,
    about: "safe",
  }
- { say: "MOT is due, remind me on the 26th", expect: reminder, at: "2027-02-26 09:00", about: "MOT" }
- { say: "Catch me up on what you've done since yesterday", expect: report }
- { say: "Remind me 3.45 to join the vendor call", expect: reminder, at: "2027-02-10 15:45", about: "vendor call" }
- { say: "I want to set a weekly reminder", expect: question }
- { say: "nice one 👌", expect: chat }
- {
    say: "On the last day of every month remind me to send my receipts to the bookkeeper",
    expect: schedule,
    next: ["2027-02-28 09:00", "2027-03-31 09:00"],
    about: "receipts",
  }
- {
    say: "Stop the daily antibiotics reminder, finish the course liao",
    before: ["remind me every day at 20:00 to take the antibiotics"],
    expect: cancelled,
    about: "antibiotics",
  }
- {
    say: "Give me a heads up Monday at eight thirty to drop off the deposit cheque",
    expect: reminder,
    at: "2027-02-15 08:30",
    about: "deposit cheque",
  }
- {
    say: "Push the dry cleaning reminder to tmr evening",
    before: ["remind me today at 18:00 to collect the dry cleaning"],
    expect: moved,
    about: "dry cleaning",
    at: "2027-02-11 19:00",
  }
- { say: "Tomorrow, 06h15: put the refuse out.", expect: reminder, at: "2027-02-11 06:15", about: "refuse", asks: true }
- {
    say: "Open https://example.com/tracking and enter NG448120 in the tracking box, then press search",
    expect: task,
    executor: browser,
  }
- {
    say: "remind me sunday night at 9 to make the packed lunches",
    expect: reminder,
    at: "2027-02-14 21:00",
    about: "packed lunches",
  }
- {
    say: "Tell me if https://example.com/listings/7-orchard-road ever says price reduced",
    expect: watch,
    url: "https://example.com/listings/7-orchard-road",
    appears: "price reduced",
  }
- {
    say: "Which cluster did I say is for testing",
    before: ["remember that the testing cluster is merlion-02"],
    expect: recalled,
    about: "merlion-02",
  }
- {
    say: "Send me the headlines from https://example.com/cricket at 18h00 daily.",
    expect: schedule,
    next: ["2027-02-10 18:00", "2027-02-11 18:00"],
  }
- {
    say: "Cancel the payment reminder",
    before:
      ["remind me tomorrow at 10:00 to make the rent payment", "remind me on Friday at 10:00 to make the loan payment"],
    expect: question,
  }
- {
    say: "Take the flyers one off my reminders Denise is handling it",
    before: ["remind me tomorrow at 13:00 to print the flyers"],
    expect: cancelled,
    about: "flyers",
    asks: true,
  }
- { say: "at 5 message the team that staff dinner is up", expect: task, executor: messaging, at: "2027-02-10 17:00" }
- { say: "Tomorrow evening remind me to pack gym bag", expect: reminder, at: "2027-02-11 19:00", about: "gym bag" }
- { say: "Very good. That is all for now.", expect: chat }
- { say: "Note that Alhaji Musa buys at 15 percent discount", expect: remembered, about: "15 percent" }
- {
    say: "do the stocktake reminder on tuesdays at 10 instead",
    before: ["remind me every Monday at 09:00 to do the stocktake"],
    expect: moved,
    about: "stocktake",
    next: ["2027-02-16 10:00", "2027-02-23 10:00"],
  }
- { say: "What do I have set up on repeat right now", expect: schedules }
- {
    say: "Remind me in one week to check the battery water level.",
    expect: reminder,
    at: "2027-02-17 12:00",
    about: "battery",
  }
- {
    say: "Remind me every first Saturday of the month by 10am about the town union meeting",
    expect: schedule,
    next: ["2027-03-06 10:00", "2027-04-03 10:00"],
    about: "union meeting",
  }
- {
    say: "sorted the boiler, you can cancel that",
    before: ["remind me tomorrow at 11:00 to get the boiler looked at"],
    expect: cancelled,
    about: "boiler",
  }
- { say: "Remind me sometime to update my headshot", expect: question }
- {
    say: "Call the bank about the mortgage renewal tomorrow at nine forty five remind me",
    expect: reminder,
    at: "2027-02-11 09:45",
    about: "mortgage",
  }
- {
    say: "recycling needs to go out tonight, give us a nudge",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "recycling",
  }
- { say: "pls remind me at 4 to review Karthik's PR", expect: reminder, at: "2027-02-10 16:00", about: "Karthik" }
- {
    say: "Please remind me every Monday at 7:30 to change the backup tapes.",
    expect: schedule,
    next: ["2027-02-15 07:30", "2027-02-22 07:30"],
    about: "backup tapes",
  }
- { say: "tell the team staging is back up", expect: task, executor: messaging }
- {
    say: "Vet just called, they can't do tomorrow. Cancel that",
    before: ["remind me tomorrow at 15:00 to take Biscuit to the vet"],
    expect: cancelled,
    about: "vet",
  }
- { say: "remind me to pay the electricity bill", expect: question }
- {
    say: "remember me in 20 min to take the rice off the stove",
    expect: reminder,
    at: "2027-02-10 12:20",
    about: "rice",
  }
- {
    say: "Let me know if https://example.com/shop/standing-desk drops under $350",
    expect: watch,
    url: "https://example.com/shop/standing-desk",
    below: 350,
  }
- {
    say: "On 03.03. at 14:00 I have the eye doctor. Please remind me then.",
    expect: reminder,
    at: "2027-03-03 14:00",
    about: "eye doctor",
  }
- {
    say: "actually make it half 6",
    before: ["remind me today at 18:00 to collect Alfie from football"],
    expect: moved,
    about: "Alfie",
    at: "2027-02-10 18:30",
  }
- { say: "Add oat milk and paper towels to the grocery list", expect: task, executor: file }
- {
    say: "thyroid tablet reminder daily 6:45am",
    expect: schedule,
    next: ["2027-02-11 06:45", "2027-02-12 06:45"],
    about: "thyroid",
    asks: true,
  }
- {
    say: "Don't let me forget to grab the dry cleaning Friday afternoon",
    expect: reminder,
    at: "2027-02-12 15:00",
    about: "dry cleaning",
  }
- { say: "Please note: the spare switch is in rack 14, at the bottom.", expect: remembered, about: "rack 14" }
- { say: "order a pizza for me pls, pepperoni", expect: question }
- {
    say: "tmrw 10am ping me to raise the CR for db upgrade",
    expect: reminder,
    at: "2027-02-11 10:00",
    about: "db upgrade",
  }
- {
    say: "can u summarize this for me https://example.com/blog/react-server-components",
    expect: task,
    executor: research,
  }
- {
    say: "every other day at 7pm remind me to water the chillies, starting tonight",
    expect: schedule,
    next: ["2027-02-10 19:00", "2027-02-12 19:00"],
    about: "chillies",
  }
- {
    say: "The reminder for the chimney sweep is no longer needed.",
    before: ["remind me on Friday at 08:00 to let in the chimney sweep"],
    expect: cancelled,
    about: "chimney sweep",
  }
- { say: "saturday 11h remind me buy the flowers for Bia", expect: reminder, at: "2027-02-13 11:00", about: "flowers" }
- {
    say: "What's the garage code again?",
    before: ["remember that the garage code is 8826"],
    expect: recalled,
    about: "8826",
  }
- { say: "Can you remind me next week to book the MOT", expect: reminder, at: "2027-02-15 09:00", about: "MOT" }
- {
    say: "ping me when https://example.com/tickets/baile-funk stops saying sold out",
    expect: watch,
    url: "https://example.com/tickets/baile-funk",
    disappears: "sold out",
  }
- {
    say: "pause the gym one for now, hurt my knee",
    before: ["remind me every day at 18:00 to go to the gym"],
    expect: paused,
    about: "gym",
  }
- { say: "Good morning!", expect: chat }
- { say: "In the repo, bump the healthcheck timeout from 5s to 15s", expect: task, executor: code }
- {
    say: "Expense report is due today, poke me at EOD",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "Expense report",
  }
- {
    say: "Send me the news from https://example.com/it-security every morning at 6:30.",
    expect: schedule,
    next: ["2027-02-11 06:30", "2027-02-12 06:30"],
    about: "it-security",
  }
- { say: "set a reminder for 3pm", expect: question }
- {
    say: "prepone the bank reminder to 10am same day",
    before: ["remind me tomorrow at 14:00 to go to the bank"],
    expect: moved,
    about: "bank",
    at: "2027-02-11 10:00",
  }
- { say: "why did that fail?", expect: why }
- { say: "In two hours, remind me to check the RAID rebuild.", expect: reminder, at: "2027-02-10 14:00", about: "RAID" }
- { say: "take a screenshot of https://example.com/landing pls", expect: task, executor: browser }
- {
    say: "nvm i already paid it",
    before: ["remind me tomorrow at 09:00 to pay the internet bill"],
    expect: cancelled,
    about: "internet",
  }
- {
    say: "Weekdays at 3:10, remind me to leave for school pickup",
    expect: schedule,
    next: ["2027-02-10 15:10", "2027-02-11 15:10"],
    about: "school pickup",
  }
- { say: "Turn the heating up a bit would you", expect: question }
- { say: "call amma sunday evening, remind me", expect: reminder, at: "2027-02-14 19:00", about: "amma" }
- { say: "Which recurring reminders do I have at the moment?", expect: schedules }
- { say: "Remind me on the 26th to cancel the Hulu trial", expect: reminder, at: "2027-02-26 09:00", about: "Hulu" }
- { say: "what does my oncall runbook say about kafka consumer lag", expect: task, executor: research }
- {
    say: "bin the haircut reminder",
    before: ["remind me on Saturday at 10:00 to get a haircut", "remind me tomorrow at 08:00 to post the parcel"],
    expect: cancelled,
    about: "haircut",
  }
- {
    say: "every tue and thu 19h remind me of german class",
    expect: schedule,
    next: ["2027-02-11 19:00", "2027-02-16 19:00"],
    about: "german class",
  }
- { say: "Please call my wife and say that I will be late.", expect: question }
- { say: "quarter to 5 remind me to ring the plumber", expect: reminder, at: "2027-02-10 16:45", about: "plumber" }
- { say: "ok cool 👍", before: ["remind me tomorrow at 11:00 to update the Jira board"], expect: chat }
- {
    say: "Inform me when anything changes on https://example.com/firmware/releases",
    expect: watch,
    url: "https://example.com/firmware/releases",
  }
- {
    say: "need to submit visa docs on 18th feb, remind me at 8:30 am that day",
    expect: reminder,
    at: "2027-02-18 08:30",
    about: "visa docs",
  }
- {
    say: "Push the budget review reminder back an hour",
    before: ["remind me today at 14:00 to prep the budget review"],
    expect: moved,
    about: "budget review",
    at: "2027-02-10 15:00",
  }
- { say: "what kind of stuff can u do", expect: help }
- { say: "Let the team know I'm WFH this afternoon, poorly child", expect: task, executor: messaging }
- { say: "laundry in 45min", expect: reminder, at: "2027-02-10 12:45", about: "laundry", asks: true }
- { say: "Remember that Mom's shoe size is 8.5 wide", expect: remembered, about: "8.5" }
- {
    say: "The day after tomorrow at 7 in the morning remind me to take the thermos with me.",
    expect: reminder,
    at: "2027-02-12 07:00",
    about: "thermos",
  }
- { say: "keep an eye on the price of that laptop", expect: question }
- {
    say: "rent reminder on 1st of every month pls",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "rent",
    asks: true,
  }
- { say: "the login button is misaligned on mobile, fix the css in my repo", expect: task, executor: code, asks: true }
- {
    say: "Back from vacation! Turn the vitamins reminder back on",
    before: ["remind me every day at 08:00 to take the vitamins", "pause the vitamins reminder"],
    expect: resumed,
    about: "vitamins",
  }
- {
    say: "Maisie needs her PE kit tomorrow, remind me 7.45am",
    expect: reminder,
    at: "2027-02-11 07:45",
    about: "PE kit",
  }
- { say: "How much have you cost me this month?", expect: cost }
- {
    say: "stop reminding me about duolingo",
    before: ["remind me every day at 21:00 to do duolingo"],
    expect: cancelled,
    about: "duolingo",
  }
- { say: "remind me to unsilence the alerts after 90 mins", expect: reminder, at: "2027-02-10 13:30", about: "alerts" }
- { say: "Put wood glue on the hardware store list.", expect: task, executor: file }
- { say: "Move it to Friday", expect: question }
- {
    say: "Can I get a reminder every Friday at 4 to fill in my timesheet?",
    expect: schedule,
    next: ["2027-02-12 16:00", "2027-02-19 16:00"],
    about: "timesheet",
  }
- {
    say: "forget the bike lock code, got a new lock",
    before: ["remember that my bike lock code is 3092"],
    expect: forgotten,
    about: "bike lock",
  }
- {
    say: "this weekend i need to clean the fridge, remind me",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "fridge",
  }
- { say: "Thank you, that is all for now.", expect: chat }
- {
    say: 'alert me if https://example.com/store/pi5-8gb shows "in stock"',
    expect: watch,
    url: "https://example.com/store/pi5-8gb",
    appears: "in stock",
  }
- {
    say: "Remind me March 15 at noon to send the tax stuff to Dana",
    expect: reminder,
    at: "2027-03-15 12:00",
    about: "Dana",
  }
- {
    say: "The tyre appointment is now on Monday at 08:15. Please change the reminder.",
    before: ["remind me on Friday at 10:00 to go to the tyre appointment"],
    expect: moved,
    about: "tyre",
    at: "2027-02-15 08:15",
    asks: true,
  }
- { say: "what have you got done today then", expect: report }
- { say: "remind me sometime later about the helm chart", expect: question }
- { say: "Open https://example.com/status and grab me a screenshot", expect: task, executor: browser }
- {
    say: "Reminder for tonight 22:30: start the patch window",
    expect: reminder,
    at: "2027-02-10 22:30",
    about: "patch window",
  }
- {
    say: "wats my wifi password",
    before: ["remember that my wifi password is tucano2024"],
    expect: recalled,
    about: "tucano2024",
  }
- {
    say: "Sunday nights at 8 remind me to iron the uniforms",
    expect: schedule,
    next: ["2027-02-14 20:00", "2027-02-21 20:00"],
    about: "uniforms",
  }
- {
    say: "interview got called off, delete that reminder",
    before: ["remind me tomorrow at 16:00 to join the interview"],
    expect: cancelled,
    about: "interview",
  }
- {
    say: "hey remind me monday to ask Lucas about the figma access",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "figma",
  }
- { say: "Email my landlord that the sink is leaking again", expect: question }
- { say: "remind me in 3 days to check if the refund came", expect: reminder, at: "2027-02-13 12:00", about: "refund" }
- {
    say: "snooze it 30 min",
    before: ["remind me today at 12:30 to eat lunch"],
    expect: moved,
    about: "lunch",
    at: "2027-02-10 13:00",
  }
- {
    say: "According to https://example.com/docs/lifecycle, when does support for version 12 end?",
    expect: task,
    executor: research,
  }
- {
    say: "Every night at 10 tell me to put my phone down and go to bed",
    expect: schedule,
    next: ["2027-02-10 22:00", "2027-02-11 22:00"],
    about: "bed",
  }
- { say: "for future reference the stopcock is behind the washing machine", expect: remembered, about: "stopcock" }
- {
    say: "Tomorrow afternoon I must order toner. Remind me please.",
    expect: reminder,
    at: "2027-02-11 15:00",
    about: "toner",
  }
- { say: "haha nice", expect: chat }
- {
    say: "Scratch that",
    before: ["remind me tonight at 20:00 to bake the muffins"],
    expect: cancelled,
    about: "muffins",
  }
- {
    say: "at 5 send the team: deploy freeze starts now, no merges pls",
    expect: task,
    executor: messaging,
    at: "2027-02-10 17:00",
  }
- {
    say: "Give me a shout in half an hour to check the migration",
    expect: reminder,
    at: "2027-02-10 12:30",
    about: "migration",
  }
- { say: "Is there anything still waiting for my approval?", expect: waiting }
- {
    say: "cancel the call reminder",
    before: ["remind me tomorrow at 10:00 to call the bank", "remind me on Friday at 18:00 to call grandma"],
    expect: question,
  }
- { say: "remnid me at 6pm to feed the cat", expect: reminder, at: "2027-02-10 18:00", about: "cat" }
- {
    say: "The euro rate is on https://example.com/fx/eur-brl, tell me when it goes above 6.5",
    expect: watch,
    url: "https://example.com/fx/eur-brl",
    above: 6.5,
    asks: true,
  }
- {
    say: "On the 15th of each month at 10:00, remind me to test the UPS.",
    expect: schedule,
    next: ["2027-02-15 10:00", "2027-03-15 10:00"],
    about: "UPS",
  }
- {
    say: "Valentine's cards for Nora's class!! Remind me tomorrow evening",
    expect: reminder,
    at: "2027-02-11 19:00",
    about: "cards",
  }
- { say: "add unit tests for the date parser in utils.py", expect: task, executor: code }
- {
    say: "can we do the standup reminder at 9:20 from now on",
    before: ["remind me every weekday at 09:50 to join the standup"],
    expect: moved,
    about: "standup",
    next: ["2027-02-11 09:20", "2027-02-12 09:20"],
  }
- {
    say: "Where did I put the spare key?",
    before: ["remember that the spare key is in the blue flowerpot"],
    expect: recalled,
    about: "flowerpot",
  }
- {
    say: "Remind me a week today to chase the insurance lot",
    expect: reminder,
    at: "2027-02-17 09:00",
    about: "insurance",
  }
- { say: "book me an uber to the airport", expect: question }
- { say: "What went wrong with the last task?", expect: why }
- { say: "friday 2:30pm - remind me abt the postmortem", expect: reminder, at: "2027-02-12 14:30", about: "postmortem" }
- {
    say: "Please delete the weekly reminder for the choir, I have left it.",
    before: ["remind me every Thursday at 19:00 to go to the choir"],
    expect: cancelled,
    about: "choir",
  }
- { say: "stick bin bags on the shopping list", expect: task, executor: file }
- {
    say: "remind me to drink water every 2 hours",
    expect: schedule,
    next: ["2027-02-10 14:00", "2027-02-10 16:00"],
    about: "water",
  }
- { say: "You're a lifesaver, thanks", expect: chat }
- { say: "at 9 remind me to call my brother", expect: reminder, at: "2027-02-10 21:00", about: "brother" }
- { say: "save this, my employee id is 70418", expect: remembered, about: "70418" }
- { say: "Send a message to the team.", expect: question }
- {
    say: "The wildcard certificate expires soon. Remind me on 1 April to renew it.",
    expect: reminder,
    at: "2027-04-01 09:00",
    about: "certificate",
  }
- { say: "Give me a recap of what you did yesterday", expect: report }
- {
    say: "not tonight, do it tomorrow at 7pm instead",
    before: ["remind me tonight at 20:00 to work on the portfolio"],
    expect: moved,
    about: "portfolio",
    at: "2027-02-11 19:00",
  }
- { say: "Have a look in my notes, when's the boiler warranty up?", expect: task, executor: research }
- {
    say: "I have a 1:1 with Marcus tomorrow at 2, remind me 15 minutes before",
    expect: reminder,
    at: "2027-02-11 13:45",
    about: "Marcus",
  }
- {
    say: "headlines from https://example.com/cricket daily at 8pm",
    expect: schedule,
    next: ["2027-02-10 20:00", "2027-02-11 20:00"],
    about: "cricket",
  }
- {
    say: "dont need the pharmacy reminder anymore",
    before: ["remind me today at 17:30 to stop at the pharmacy"],
    expect: cancelled,
    about: "pharmacy",
  }
- { say: "show me everything thats on repeat", expect: schedules }
- {
    say: "Remind me Tues morning to pay for the school trip",
    expect: reminder,
    at: "2027-02-16 09:00",
    about: "school trip",
  }
- { say: "Remind me regularly to check the log files.", expect: question }
- { say: "go to https://example.com/gym/classes and click the Join waitlist button", expect: task, executor: browser }
- {
    say: "Trash goes out Mondays at 7am, can you remind me each week",
    expect: schedule,
    next: ["2027-02-15 07:00", "2027-02-22 07:00"],
    about: "Trash",
    asks: true,
  }
- { say: "timer 10 mins for the chai", expect: reminder, at: "2027-02-10 12:10", about: "chai" }
- {
    say: "You can forget my parking space, I have given it up.",
    before: ["remember that my parking space is number 58"],
    expect: forgotten,
    about: "parking",
  }
- {
    say: "oops i meant 8pm",
    before: ["remind me tomorrow at 08:00 to play futsal"],
    expect: moved,
    about: "futsal",
    at: "2027-02-11 20:00",
  }
- {
    say: "On the last day of February please remind me to read the gas meter.",
    expect: reminder,
    at: "2027-02-28 09:00",
    about: "gas meter",
  }
- { say: "hiya", expect: chat }
- { say: "Message the team that retro is moving to Friday at 11", expect: task, executor: messaging }
- { say: "remind me tomorrow", expect: question }
- { say: "handover notes - remind at 5.30 today", expect: reminder, at: "2027-02-10 17:30", about: "handover notes" }
- {
    say: "watch https://example.com/deals/switch-oled and tell me if gets cheaper than 240",
    expect: watch,
    url: "https://example.com/deals/switch-oled",
    below: 240,
  }
- {
    say: "Every Saturday at half eight remind me about swimming lessons",
    expect: schedule,
    next: ["2027-02-13 08:30", "2027-02-20 08:30"],
    about: "swimming",
  }
- { say: "how much did i spend on tokens this week", expect: cost }
- {
    say: "Hey can you remind me to defrost the chicken at 3?",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "chicken",
  }
- { say: "Please remove the deprecated --legacy flag from backup.sh in the repository.", expect: task, executor: code }
- {
    say: "Already rang the council so you can get rid of that one",
    before: ["remind me today at 15:00 to ring the council"],
    expect: cancelled,
    about: "council",
  }
- {
    say: "my mom arrives day 20 at 16h, remind me that day at 14h to go to the airport",
    expect: reminder,
    at: "2027-02-20 14:00",
    about: "airport",
    asks: true,
  }
- { say: "remember prod bastion is on port 2207", expect: remembered, about: "2207" }
- { say: "Transfer 50 quid to Dave", expect: question }
- {
    say: "Monday to Friday at 16:45: remind me to check the ticket queue.",
    expect: schedule,
    next: ["2027-02-10 16:45", "2027-02-11 16:45"],
    about: "ticket queue",
  }
- {
    say: "In 2 weeks remind me to follow up with the recruiter",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "recruiter",
  }
- { say: "tldr of https://example.com/incidents/2027-02-08 pls", expect: task, executor: research }
- {
    say: "Put the piano reminder on hold, it's half term",
    before: ["remind me every day at 17:00 to do piano practice with Maisie"],
    expect: paused,
    about: "piano",
  }
- {
    say: "Could you bump the library books to Saturday at 10?",
    before:
      ["remind me tomorrow at 16:00 to return the library books", "remind me on Friday at 12:00 to sign the lease"],
    expect: moved,
    about: "library books",
    at: "2027-02-13 10:00",
  }
- {
    say: "reminder pls: push my branch before leaving, 17h45",
    expect: reminder,
    at: "2027-02-10 17:45",
    about: "branch",
  }
- { say: "Which commands do you understand?", expect: help, asks: true }
- { say: "noted, thanks", expect: chat }
- { say: "Remind me at midday tomorrow to move the car", expect: reminder, at: "2027-02-11 12:00", about: "car" }
- {
    say: "i want the news from https://example.com/frontend-weekly every friday morning",
    expect: schedule,
    next: ["2027-02-12 09:00", "2027-02-19 09:00"],
    about: "frontend-weekly",
  }
- {
    say: "Remind me Thursday at 4:30 to pick up the contact lenses",
    expect: reminder,
    at: "2027-02-11 16:30",
    about: "contact lenses",
  }
- {
    say: "Not going to get to the gutters Saturday, make it Sunday afternoon",
    before: ["remind me on Saturday at 10:00 to clear the gutters"],
    expect: moved,
    about: "gutters",
    at: "2027-02-14 15:00",
  }
- { say: "tomorrow 8h30 dont let me forget the badge", expect: reminder, at: "2027-02-11 08:30", about: "badge" }
- {
    say: "What is my customer number at the Stadtwerke?",
    before: ["remember that my Stadtwerke customer number is 553190"],
    expect: recalled,
    about: "553190",
  }
- { say: "Add it to the list", expect: question }
- {
    say: "kindly remind me to recharge papa's phone on 22 feb",
    expect: reminder,
    at: "2027-02-22 09:00",
    about: "recharge",
  }
- { say: "Make a file called packing.md with: passport, charger, snow boots", expect: task, executor: file }
- {
    say: "kill the daily disk usage reminder, we have an alert for it now",
    before: ["remind me every day at 10:00 to check the disk usage"],
    expect: cancelled,
    about: "disk usage",
  }
- { say: "do u need something from me?", expect: waiting }
- {
    say: "This evening remind me that I wanted to charge the e-bike.",
    expect: reminder,
    at: "2027-02-10 19:00",
    about: "e-bike",
  }
- {
    say: "Biscuit gets his heartworm pill on the 5th every month, remind me at 6pm",
    expect: schedule,
    next: ["2027-03-05 18:00", "2027-04-05 18:00"],
    about: "heartworm",
  }
- {
    say: "Mustn't forget to ring Nan. Sunday, 2ish",
    expect: reminder,
    at: "2027-02-14 14:00",
    about: "Nan",
    asks: true,
  }
- { say: "why didnt the screenshot work", expect: why, asks: true }
- {
    say: "Tomorrow at 08:00 please write to the team that the VPN is down for maintenance.",
    expect: task,
    executor: messaging,
    at: "2027-02-11 08:00",
    asks: true,
  }
- {
    say: 'Tell me when "Registration open" shows up on https://example.com/summer-camp',
    expect: watch,
    url: "https://example.com/summer-camp",
    appears: "Registration open",
  }
- { say: "wake me up tomorrow 5:30am for the cutover", expect: reminder, at: "2027-02-11 05:30", about: "cutover" }
- {
    say: "Sorry, please cancel it again. My colleague will do it.",
    before: ["remind me on Monday at 11:00 to return the loan server"],
    expect: cancelled,
    about: "loan server",
    asks: true,
  }
- { say: "remind me the day before her birthday to buy the cake", expect: question }
- {
    say: "Nag me about the physio exercises at 7am and 7pm every day",
    expect: schedule,
    next: ["2027-02-10 19:00", "2027-02-11 07:00"],
    about: "physio",
  }
- { say: "in 1h30 remind me to check the build", expect: reminder, at: "2027-02-10 13:30", about: "build" }
- { say: "Perfect, ty!", before: ["remind me on Friday at 09:00 to send the roadmap"], expect: chat }
- { say: "rename getUserData to fetchUser everywhere in the codebase", expect: task, executor: code }
- {
    say: "shift it to tomorrow same time",
    before: ["remind me today at 16:30 to rotate the API keys"],
    expect: moved,
    about: "API keys",
    at: "2027-02-11 16:30",
  }
- { say: "FYI our pediatrician is Dr. Okafor, remember that", expect: remembered, about: "Okafor" }
- {
    say: "Remind me on Friday, 19 February at 13:00 about the farewell lunch for Jürgen.",
    expect: reminder,
    at: "2027-02-19 13:00",
    about: "farewell lunch",
  }
- { say: "list what all tasks you completed this morning", expect: report }
- { say: "Can you switch off the kitchen lights", expect: question }
- {
    say: "each sunday 18h remind me to do meal prep",
    expect: schedule,
    next: ["2027-02-14 18:00", "2027-02-21 18:00"],
    about: "meal prep",
  }
- {
    say: "parking runs out at 1.40, warn me 10 mins before",
    expect: reminder,
    at: "2027-02-10 13:30",
    about: "parking",
    asks: true,
  }
- { say: "Search my docs for what we decided about the on-call rotation", expect: task, executor: research }
- {
    say: "resume the walk reminder",
    before: ["remind me every day at 13:00 to go for a walk", "pause the walk reminder"],
    expect: resumed,
    about: "walk",
  }
- {
    say: "Pub quiz is off so no need to remind me",
    before: ["remind me tomorrow at 19:30 to go to the pub quiz"],
    expect: cancelled,
    about: "pub quiz",
  }
- {
    say: "Note to self for tomorrow morning: bring the HDMI adapter",
    expect: reminder,
    at: "2027-02-11 09:00",
    about: "HDMI adapter",
  }
- {
    say: "lmk if this page changes https://example.com/visa/slots",
    expect: watch,
    url: "https://example.com/visa/slots",
  }
- {
    say: "Do you remember which paint we used in the hall?",
    before: ["remember that the hall paint is Pale Sage"],
    expect: recalled,
    about: "Pale Sage",
  }
- {
    say: "i need to send the invoice to the client, can u remind me friday at 10",
    expect: reminder,
    at: "2027-02-12 10:00",
    about: "invoice",
  }
- { say: "I need a screenshot of https://example.com/monitoring/overview", expect: task, executor: browser }
- {
    say: "Reschedule the dentist reminder",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: question,
  }
- {
    say: "Every year on 9 June remind me of our wedding anniversary.",
    expect: schedule,
    next: ["2027-06-09 09:00", "2028-06-09 09:00"],
    about: "wedding anniversary",
  }
- { say: "gn, talk tmrw", expect: chat, asks: true }
- {
    say: "Remind me to sign Nora's permission slip tonight at 8:15",
    expect: reminder,
    at: "2027-02-10 20:15",
    about: "permission slip",
  }
- {
    say: "22:00 is too late for the blood pressure reminder. Please make it 21:00 every day.",
    before: ["remind me every day at 22:00 to measure my blood pressure"],
    expect: moved,
    about: "blood pressure",
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    asks: true,
  }
- {
    say: "delete what i told you about the staging ip",
    before: ["remember that the staging ip is 192.0.2.41"],
    expect: forgotten,
    about: "staging",
  }
- { say: "put Dune Messiah in my reading list", expect: task, executor: file }
- {
    say: "2nd March, renew the telly licence. Remind me",
    expect: reminder,
    at: "2027-03-02 09:00",
    about: "telly licence",
  }
- { say: "What do I have scheduled on a recurring basis?", expect: schedules }
- {
    say: "remind me everyday 11:30 to check the error budget dashboard",
    expect: schedule,
    next: ["2027-02-11 11:30", "2027-02-12 11:30"],
    about: "error budget",
  }
- { say: "Please remind me on 30 February to pay the club fee.", expect: question }
- {
    say: "remove the reminder of the package, it arrived already",
    before: ["remind me tomorrow at 12:00 to track the package", "remind me on Saturday at 15:00 to visit Rafa"],
    expect: cancelled,
    about: "package",
  }
- {
    say: "scale down the test cluster, remind me by eod friday",
    expect: reminder,
    at: "2027-02-12 17:00",
    about: "test cluster",
  }
- {
    say: "Would you remind me at half four to bring in the washing",
    expect: reminder,
    at: "2027-02-10 16:30",
    about: "washing",
  }
- { say: "Abeg tell the team the payment webhook is fixed", expect: task, executor: messaging, asks: true }
- {
    say: "every weekday 8:55 remind me about daily with Warsaw office",
    expect: schedule,
    next: ["2027-02-11 08:55", "2027-02-12 08:55"],
    about: "Warsaw office",
    asks: true,
  }
- { say: "remind me tomoz arvo to pick up my parcel", expect: reminder, at: "2027-02-11 15:00", about: "parcel" }
- {
    say: "Sorry, could you change it to 11:30?",
    before: ["remind me tomorrow at 10:30 to call Tanaka-san"],
    expect: moved,
    about: "Tanaka",
    at: "2027-02-11 11:30",
  }
- { say: "Ring the garage for me and see is the car ready", expect: question }
- { say: "Remind me by 6pm to send money to my sister", expect: reminder, at: "2027-02-10 18:00", about: "sister" }
- {
    say: "monitor https://example.com/parts/nvme-4tb, notify when price below 199",
    expect: watch,
    url: "https://example.com/parts/nvme-4tb",
    below: 199,
  }
- {
    say: "Please remind me to submit the monthly report on 2/25 at 16:00.",
    expect: reminder,
    at: "2027-02-25 16:00",
    about: "monthly report",
  }
- {
    say: "ditch the climbing reminder, cbf",
    before: ["remind me today at 18:30 to go climbing"],
    expect: cancelled,
    about: "climbing",
  }
- { say: "Add firelighters and teabags to the shopping list please", expect: task, executor: file }
- { say: "Keep in mind that my meter number is 04519928", expect: remembered, about: "04519928" }
- {
    say: "in 25 min check if vacuum finished on replica",
    expect: reminder,
    at: "2027-02-10 12:25",
    about: "vacuum",
    asks: true,
  }
- {
    say: "I have to take the statin every night at half nine, will you remind me",
    expect: schedule,
    next: ["2027-02-10 21:30", "2027-02-11 21:30"],
    about: "statin",
  }
- { say: "need a reminder to book flights", expect: question }
- { say: "Please read https://example.com/specs/ble-6 and tell me the main points.", expect: task, executor: research }
- {
    say: "Choir rehearsal is Saturday by 4pm. Remind me an hour before",
    expect: reminder,
    at: "2027-02-13 15:00",
    about: "Choir rehearsal",
    asks: true,
  }
- { say: "what is in the queue now", expect: waiting }
- {
    say: "Ah never mind that, Maura is collecting it",
    before: ["remind me today at 16:00 to collect the prescription"],
    expect: cancelled,
    about: "prescription",
  }
- {
    say: "sunscreen reminder every morning at 8 pls",
    expect: schedule,
    next: ["2027-02-11 08:00", "2027-02-12 08:00"],
    about: "sunscreen",
    asks: true,
  }
- {
    say: "remind tomorrow 7:15 that Zosia needs costume for kindergarten",
    expect: reminder,
    at: "2027-02-11 07:15",
    about: "costume",
  }
- {
    say: "What was the PIN for the lab door?",
    before: ["remember that the lab door PIN is 6159"],
    expect: recalled,
    about: "6159",
  }
- { say: "Add retry with backoff to the transfer client in the repo", expect: task, executor: code }
- { say: "buy more coffee pods off amazon", expect: question }
- {
    say: "I'd like a reminder on Monday morning to ring Revenue",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "Revenue",
  }
- {
    say: "I would like to receive the news from https://example.com/embedded every Monday at 8:00.",
    expect: schedule,
    next: ["2027-02-15 08:00", "2027-02-22 08:00"],
    about: "embedded",
  }
- { say: "Thanks boss 🙏", expect: chat, asks: true }
- {
    say: "postpone accountant reminder by 2 days",
    before: ["remind me tomorrow at 13:00 to call the accountant"],
    expect: moved,
    about: "accountant",
    at: "2027-02-13 13:00",
  }
- { say: "oven!! 15 mins", expect: reminder, at: "2027-02-10 12:15", about: "oven", asks: true }
- {
    say: 'Could you tell me when the word "Available" appears on https://example.com/boards/devkit-c6 ?',
    expect: watch,
    url: "https://example.com/boards/devkit-c6",
    appears: "Available",
  }
- { say: "Why did the job fail na", expect: why, asks: true }
- { say: "screenshot https://example.com/surf-report for me", expect: task, executor: browser }
- {
    say: "Tonight, please remind me to make a video call to my parents.",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "parents",
  }
- {
    say: "Hold off on the swim reminders for a while, the pool is shut",
    before: ["remind me every Friday at 07:00 to go for a swim"],
    expect: paused,
    about: "swim",
    asks: true,
  }
- {
    say: "ZUS payment, 18th of each month, 10:00",
    expect: schedule,
    next: ["2027-02-18 10:00", "2027-03-18 10:00"],
    about: "ZUS",
    asks: true,
  }
- { say: "Remind me on Friday by 11", expect: question }
- {
    say: "Please cancel the reminder about the oscilloscope.",
    before: ["remind me on Friday at 14:00 to return the oscilloscope", "remind me tomorrow at 18:00 to buy rice"],
    expect: cancelled,
    about: "oscilloscope",
  }
- { say: "wat repeating stuff have i got set up", expect: schedules }
- {
    say: "Pls remind me to revoke Tunde's access by close of business today",
    expect: reminder,
    at: "2027-02-10 17:00",
    about: "Tunde",
    asks: true,
  }
- { say: "find in my notes how I configured wireguard on the router", expect: task, executor: research }
- {
    say: "Remind me in a fortnight to put down the seed potatoes",
    expect: reminder,
    at: "2027-02-24 12:00",
    about: "seed potatoes",
  }
- { say: "sweet as", before: ["remind me on Saturday at 10:00 to go to the markets"], expect: chat, asks: true }
- {
    say: "Burnable garbage is every Tuesday and Friday. Please remind me at 7:30 am on those days.",
    expect: schedule,
    next: ["2027-02-12 07:30", "2027-02-16 07:30"],
    about: "garbage",
    asks: true,
  }
- {
    say: "I've seen the tailor already, you can cancel it",
    before: ["remind me tomorrow at 17:00 to see the tailor"],
    expect: cancelled,
    about: "tailor",
  }
- {
    say: "17.02 at 9:40 car inspection, set reminder",
    expect: reminder,
    at: "2027-02-17 09:40",
    about: "car inspection",
    asks: true,
  }
- { say: "chuck avos on the groceries list", expect: task, executor: file, asks: true }
- { say: "How much is the total cost so far?", expect: cost }
- {
    say: "Ping me in an hour to check the settlement job",
    expect: reminder,
    at: "2027-02-10 13:00",
    about: "settlement job",
  }
- {
    say: "Keep an eye on https://example.com/club/fixtures and tell me if they update it",
    expect: watch,
    url: "https://example.com/club/fixtures",
  }
- {
    say: "ugh make that 3",
    before: ["remind me today at 14:00 to email the landlord"],
    expect: moved,
    about: "landlord",
    at: "2027-02-10 15:00",
  }
- {
    say: "After 40 minutes, please remind me to turn off the soldering iron.",
    expect: reminder,
    at: "2027-02-10 12:40",
    about: "soldering iron",
  }
- { say: "remember: winter tires are stored at Marek's garage", expect: remembered, about: "Marek" }
- {
    say: "Every Sunday by 7:30am remind me to get ready for church",
    expect: schedule,
    next: ["2027-02-14 07:30", "2027-02-21 07:30"],
    about: "church",
  }
- { say: "text mum ill call her later", expect: question }
- { say: "update Dockerfile to python 3.13 and fix what breaks", expect: task, executor: code }
- {
    say: "Aoife's birthday is the 6th of March. Remind me the day before to get a card",
    expect: reminder,
    at: "2027-03-05 09:00",
    about: "card",
  }
- {
    say: "Please start the stretching reminder again.",
    before: ["remind me every day at 15:00 to do stretching", "pause the stretching reminder"],
    expect: resumed,
    about: "stretching",
  }
- {
    say: "dont let me forget my laptop charger tmr 8am",
    expect: reminder,
    at: "2027-02-11 08:00",
    about: "laptop charger",
  }
- { say: "What have you done for me today?", expect: report }
- {
    say: "turn off for good the reminder about antibiotic, course is finished",
    before: ["remind me every day at 20:00 to give Zosia the antibiotic"],
    expect: cancelled,
    about: "antibiotic",
    asks: true,
  }
- { say: "Grand, thanks a million", expect: chat, asks: true }
- {
    say: "Next Monday 10:00, design review. Please remind me.",
    expect: reminder,
    at: "2027-02-15 10:00",
    about: "design review",
  }
- { say: "can u let the team know im running 10 late", expect: task, executor: messaging }
- {
    say: "Remind me of the Eircode for the cottage?",
    before: ["remember that the Eircode for the cottage is H91 K2P7"],
    expect: recalled,
    about: "H91 K2P7",
    asks: true,
  }
- {
    say: "every hour remind me to check replication lag",
    expect: schedule,
    next: ["2027-02-10 13:00", "2027-02-10 14:00"],
    about: "replication lag",
  }
- { say: "Remind me to buy data tomorrow morning", expect: reminder, at: "2027-02-11 09:00", about: "data" }
- { say: "Please summarize this page.", expect: question }
- {
    say: "The boiler man is coming Friday at 2 now instead, move the reminder",
    before: ["remind me tomorrow at 11:00 to let in the boiler man"],
    expect: moved,
    about: "boiler man",
    at: "2027-02-12 14:00",
    asks: true,
  }
- { say: "today 23:00 remind me to switch DNS to new balancer", expect: reminder, at: "2027-02-10 23:00", about: "DNS" }
- {
    say: "Forget my old hotel room number",
    before: ["remember that my hotel room number is 512"],
    expect: forgotten,
    about: "hotel room",
  }
- {
    say: "Please open https://example.com/library/account and press the Renew button.",
    expect: task,
    executor: browser,
  }
- { say: "how do i even use this", expect: help, asks: true }
- {
    say: "Put out the green bin, remind me Wednesday evenings",
    expect: schedule,
    next: ["2027-02-10 19:00", "2027-02-17 19:00"],
    about: "green bin",
  }
- { say: "remind me sat morning to wax my board", expect: reminder, at: "2027-02-13 09:00", about: "board" }
- { say: "cancel", before: ["remind me on Monday at 08:00 to order the cables"], expect: cancelled, about: "cables" }
- { say: "Help me pay my DStv subscription", expect: question }
- {
    say: "I must not forget White Day. Remind me on March 12 at 18:00 to buy chocolates.",
    expect: reminder,
    at: "2027-03-12 18:00",
    about: "chocolates",
  }
- { say: "What's the rate limit according to https://example.com/api/docs/limits", expect: task, executor: research }
- { say: "at 2 tell me to hop on the call w Jess", expect: reminder, at: "2027-02-10 14:00", about: "Jess" }
- { say: "Make a note that the NAS is in the hot press, top shelf", expect: remembered, about: "hot press" }
- {
    say: "news digest from https://example.com/devops each day 7:00",
    expect: schedule,
    next: ["2027-02-11 07:00", "2027-02-12 07:00"],
    about: "devops",
    asks: true,
  }
- { say: "Understood. Thank you very much.", expect: chat }
- {
    say: "Give me 20 more minutes on that",
    before: ["remind me today at 12:15 to restart the worker"],
    expect: moved,
    about: "worker",
    at: "2027-02-10 12:35",
  }
- {
    say: "Remind me at ten past three to collect the grandkids",
    expect: reminder,
    at: "2027-02-10 15:10",
    about: "grandkids",
  }
- { say: "restart the router at home", expect: question }
- { say: "theres a typo in the readme, recieve should be receive, can u fix", expect: task, executor: code }
- { say: "Are there any tasks which are not finished yet?", expect: waiting, asks: true }
- {
    say: "My domain expires next month, remind me on the 1st of March to renew",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "domain",
  }
- {
    say: "No more crossword reminders please",
    before: ["remind me every day at 11:00 to do the crossword"],
    expect: cancelled,
    about: "crossword",
  }
- {
    say: "netball every monday 6:15pm, remind me",
    expect: schedule,
    next: ["2027-02-15 18:15", "2027-02-22 18:15"],
    about: "netball",
  }
- {
    say: "remind me on weekend to descale coffee machine",
    expect: reminder,
    at: "2027-02-13 09:00",
    about: "coffee machine",
    asks: true,
  }
- {
    say: "Which bank does Chidi use again",
    before: ["remember that Chidi uses Zenith bank"],
    expect: recalled,
    about: "Zenith",
  }
- { say: "Please inform the team that firmware 2.4 is ready for testing.", expect: task, executor: messaging }
- { say: "remind me when i get home to water the monstera", expect: question }
- {
    say: "if number on https://example.com/metrics/open-incidents is more than 3 let me know",
    expect: watch,
    url: "https://example.com/metrics/open-incidents",
    above: 3,
  }
- {
    say: "Tomorrow at 6 in the morning, remind me to pack the lunch box.",
    expect: reminder,
    at: "2027-02-11 06:00",
    about: "lunch box",
  }
- {
    say: "Could you bring the solicitor one forward by half an hour",
    before: ["remind me on Friday at 15:00 to meet the solicitor", "remind me tomorrow at 09:00 to buy stamps"],
    expect: moved,
    about: "solicitor",
    at: "2027-02-12 14:30",
  }
- { say: "how come that didnt go thru", expect: why, asks: true }
- {
    say: "Demo with the client on Tuesday 1pm, set a reminder",
    expect: reminder,
    at: "2027-02-16 13:00",
    about: "Demo",
  }
- { say: "append to todo.txt: replace battery in smoke detector", expect: task, executor: file }
- {
    say: "On the last day of every month at 17:00, please remind me to enter my working hours.",
    expect: schedule,
    next: ["2027-02-28 17:00", "2027-03-31 17:00"],
    about: "working hours",
  }
- {
    say: "oh wait no delete that",
    before: ["remind me tomorrow at 19:00 to message Liam"],
    expect: cancelled,
    about: "Liam",
    asks: true,
  }
- {
    say: "The oil is getting low. Remind me Friday to order a fill",
    expect: reminder,
    at: "2027-02-12 09:00",
    about: "order a fill",
  }
- { say: "give me summary of your work from this week", expect: report, asks: true }
- {
    say: "Please remind me about the health check next month.",
    expect: reminder,
    at: "2027-03-01 09:00",
    about: "health check",
  }
- { say: "can u buzz me at 7 tonight to put the bins out", expect: reminder, at: "2027-02-10 19:00", about: "bins" }
- {
    say: "Would you look through my files and see what I paid for the house insurance last year",
    expect: task,
    executor: research,
  }
- { say: "My daughter's student number is 20931. Please remember it.", expect: remembered, about: "20931" }
- {
    say: "Remind me to do my LeetCode by 9pm daily",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 21:00"],
    about: "LeetCode",
    asks: true,
  }
- { say: "in 48h remind me to delete old snapshots", expect: reminder, at: "2027-02-12 12:00", about: "snapshots" }
- {
    say: "can the pilates reminder be wednesdays at 7pm instead",
    before: ["remind me every Tuesday at 18:00 to go to pilates"],
    expect: moved,
    about: "pilates",
    next: ["2027-02-10 19:00", "2027-02-17 19:00"],
    asks: true,
  }
- {
    say: "Snap https://example.com/checkout let me see how the page looks",
    expect: task,
    executor: browser,
    asks: true,
  }
- { say: "What are you reminding me of on a regular basis?", expect: schedules, asks: true }
- {
    say: "Could you remind me this afternoon to approve the purchase request?",
    expect: reminder,
    at: "2027-02-10 15:00",
    about: "purchase request",
  }
- {
    say: "meeting with vendor is cancelled, remove reminder",
    before: ["remind me tomorrow at 12:30 to meet the vendor"],
    expect: cancelled,
    about: "vendor",
  }
- {
    say: "Remind me to buy fuel for the generator at 5:30",
    expect: reminder,
    at: "2027-02-10 17:30",
    about: "generator",
  }
- {
    say: "snooze the laundry one for an hr",
    before: ["remind me today at 12:30 to hang out the laundry"],
    expect: moved,
    about: "laundry",
    at: "2027-02-10 13:30",
  }
- { say: "Set up a weekly reminder for me", expect: question }
- {
    say: "monday 8:00 remind me to prepare laptop for new intern",
    expect: reminder,
    at: "2027-02-15 08:00",
    about: "intern",
  }
- {
    say: "On Valentine's day by 8am remind me to call Amaka",
    expect: reminder,
    at: "2027-02-14 08:00",
    about: "Amaka",
    asks: true,
  }
- {
    say: "On Saturdays and Sundays at 10, remind me to water the bonsai.",
    expect: schedule,
    next: ["2027-02-13 10:00", "2027-02-14 10:00"],
    about: "bonsai",
  }
- {
    say: "tomorrow 9:00 send to team: reminder, database maintenance starts at 18",
    expect: task,
    executor: messaging,
    at: "2027-02-11 09:00",
  }
- {
    say: "Remind me Thursday week to give back the ladder to Seán",
    expect: reminder,
    at: "2027-02-18 09:00",
    about: "ladder",
  }
- {
    say: "Please move the piano lesson reminder to next Tuesday, at the same time.",
    before: ["remind me on Friday at 17:30 to pay for the piano lesson"],
    expect: moved,
    about: "piano lesson",
    at: "2027-02-16 17:30",
  }
- { say: "rego is due on the 23rd, remind me on the 21st", expect: reminder, at: "2027-02-21 09:00", about: "rego" }
- { say: "Send an email to the bank asking for a statement", expect: question }
- {
    say: "first monday of month at 11 remind me to test restore from backup",
    expect: schedule,
    next: ["2027-03-01 11:00", "2027-04-05 11:00"],
    about: "restore",
    asks: true,
  }
- { say: "Please change the default baud rate to 115200 in config.h.", expect: task, executor: code }
- { say: "Remind me in 5 mins to unmute the pager", expect: reminder, at: "2027-02-10 12:05", about: "pager" }
- {
    say: "u can forget jess's address, she moved",
    before: ["remember that Jess's address is 14 Wattle St"],
    expect: forgotten,
    about: "address",
  }
- {
    say: "Give me a shout if the ferry on https://example.com/ferries/cherbourg goes below €180",
    expect: watch,
    url: "https://example.com/ferries/cherbourg",
    below: 180,
  }
- {
    say: "parents meeting at school tomorrow 17:30, remind me half hour earlier",
    expect: reminder,
    at: "2027-02-11 17:00",
    about: "parents meeting",
    asks: true,
  }
- {
    say: "I do not need the umbrella reminder any more. Thank you.",
    before: ["remind me tomorrow at 07:30 to take an umbrella"],
    expect: cancelled,
    about: "umbrella",
  }
- {
    say: "Suspend the jogging reminder till I tell you",
    before: ["remind me every day at 06:00 to go jogging"],
    expect: paused,
    about: "jogging",
  }
- {
    say: "I'll have the headlines from https://example.com/irish-news at one o'clock every day",
    expect: schedule,
    next: ["2027-02-10 13:00", "2027-02-11 13:00"],
    about: "irish-news",
    asks: true,
  }
- { say: "remind me to submit the app build fri at 4:45", expect: reminder, at: "2027-02-12 16:45", about: "app build" }
- { say: "check https://example.com/changelog/v9 are there any breaking changes?", expect: task, executor: research }
- { say: "Please remember this.", expect: question }
- { say: "Store this for me: the estate gate code is 7734", expect: remembered, about: "7734" }
- {
    say: "Around 8 this evening remind me to lock up the hens",
    expect: reminder,
    at: "2027-02-10 20:00",
    about: "hens",
  }
- { say: "anything ur waiting on me for", expect: waiting }
- {
    say: "Three days from now, please remind me to check the endurance test.",
    expect: reminder,
    at: "2027-02-13 12:00",
    about: "endurance test",
  }
- {
    say: "what ssh port did I tell you for the nas",
    before: ["remember that the nas ssh port is 2299"],
    expect: recalled,
    about: "2299",
  }
- {
    say: "Every Friday evening remind me to call Mummy",
    expect: schedule,
    next: ["2027-02-12 19:00", "2027-02-19 19:00"],
    about: "Mummy",
  }
- { say: "start a gift ideas list n put lego orchid on it", expect: task, executor: file, asks: true }
- {
    say: "no, not Friday. Thursday",
    before: ["remind me on Friday at 10:00 to sign the contract"],
    expect: moved,
    about: "contract",
    at: "2027-02-11 10:00",
    asks: true,
  }
- { say: "Good man yourself", expect: chat, asks: true }
- {
    say: "Set reminder: passport appointment, 4th March, 10:15am",
    expect: reminder,
    at: "2027-03-04 10:15",
    about: "passport",
  }
- { say: "Please explain what you are able to do.", expect: help, asks: true }
- {
    say: "brunch is off 😭 cancel the reminder",
    before: ["remind me on Sunday at 11:00 to go to brunch"],
    expect: cancelled,
    about: "brunch",
  }
- { say: "remind me tomorrow or friday about the licence renewal", expect: question }
- {
    say: "I'm to ring the GP for the blood results at 11 tomorrow, remind me will you",
    expect: reminder,
    at: "2027-02-11 11:00",
    about: "GP",
  }
- {
    say: "mon wed fri 6am remind me to hit the gym",
    expect: schedule,
    next: ["2027-02-12 06:00", "2027-02-15 06:00"],
    about: "gym",
    asks: true,
  }
- { say: "Drop a message for the team that I'll be off on Monday", expect: task, executor: messaging, asks: true }
- { say: "at 13:20 remind me pierogi are in office fridge", expect: reminder, at: "2027-02-10 13:20", about: "pierogi" }
- {
    say: "If https://example.com/errata/mcu-h7 is updated, please notify me.",
    expect: watch,
    url: "https://example.com/errata/mcu-h7",
  }
- { say: "What happened there, why didn't it work?", expect: why, asks: true }
- {
    say: "Remind me next week to follow up on the AWS credits",
    expect: reminder,
    at: "2027-02-15 09:00",
    about: "AWS credits",
  }
- {
    say: "unpause journaling pls",
    before: ["remind me every day at 21:30 to do journaling", "pause the journaling reminder"],
    expect: resumed,
    about: "journaling",
  }
- { say: "Please reserve a table for four people at the sushi restaurant by phone.", expect: question }
- {
    say: "make screenshot of https://example.com/grafana/latency at 18:00",
    expect: task,
    executor: browser,
    at: "2027-02-10 18:00",
    asks: true,
  }
- {
    say: "The dog gets his worm tablet on the first of the month. Remind me each time",
    expect: schedule,
    next: ["2027-03-01 09:00", "2027-04-01 09:00"],
    about: "worm tablet",
    asks: true,
  }
- { say: "tix go on sale tues 10am remind me 5 min before", expect: reminder, at: "2027-02-16 09:55", about: "tix" }
- {
    say: "Don't bother reminding me about the barber again",
    before: ["remind me on Saturday at 12:00 to go to the barber"],
    expect: cancelled,
    about: "barber",
    asks: true,
  }
- { say: "ok thx", expect: chat }
- {
    say: "My wife asked me to buy eggs. Please remind me at 18:15.",
    expect: reminder,
    at: "2027-02-10 18:15",
    about: "eggs",
  }
- { say: "dont forget im allergic to penicillin", expect: remembered, about: "penicillin", asks: true }
- {
    say: "The invoice script falls over when the date is blank. Would you fix that in the code",
    expect: task,
    executor: code,
    asks: true,
  }
- {
    say: "Shift the reconciliation reminder to 5pm every day",
    before: ["remind me every day at 16:00 to run the reconciliation"],
    expect: moved,
    about: "reconciliation",
    next: ["2027-02-10 17:00", "2027-02-11 17:00"],
  }
- {
    say: "reminder for 2027-03-31 08:00 rotate vault tokens",
    expect: reminder,
    at: "2027-03-31 08:00",
    about: "vault tokens",
  }
- { say: "Please show me the history of what you did yesterday.", expect: report, asks: true }
- { say: "send me the news every morning", expect: question }
- {
    say: "Remind me at midnight to check that the batch run has started",
    expect: reminder,
    at: "2027-02-11 00:00",
    about: "batch run",
  }
- {
    say: "every 2 weeks on friday 14:00 remind me about sprint report, first one this friday",
    expect: schedule,
    next: ["2027-02-12 14:00", "2027-02-26 14:00"],
    about: "sprint report",
  }
- {
    say: "Please delete the memory about my seat number.",
    before: ["remember that my seat number is 23A"],
    expect: forgotten,
    about: "seat",
  }
- { say: "Check my documents, what's the notice period in my contract?", expect: task, executor: research }
- { say: "in like 2 hrs remind me to reply to Mia", expect: reminder, at: "2027-02-10 14:00", about: "Mia" }
- {
    say: "You can take off the one about the vet, that's sorted",
    before: ["remind me tomorrow at 14:00 to ring the vet", "remind me on Monday at 10:00 to pay the motor tax"],
    expect: cancelled,
    about: "vet",
    asks: true,
  }
- {
    say: "Notify me once https://example.com/careers/backend says Apply now",
    expect: watch,
    url: "https://example.com/careers/backend",
    appears: "Apply now",
  }
- {
    say: "On Sunday night at 9, please remind me to pack for the business trip.",
    expect: reminder,
    at: "2027-02-14 21:00",
    about: "business trip",
  }
- {
    say: "whats my frequent flyer no.",
    before: ["remember that my frequent flyer number is 1948820"],
    expect: recalled,
    about: "1948820",
  }
- {
    say: "move the meeting reminder to 16",
    before:
      ["remind me today at 14:00 to join the budget meeting", "remind me today at 15:00 to join the security meeting"],
    expect: question,
  }
- {
    say: "Remind me to submit my standup update 9:45 on working days",
    expect: schedule,
    next: ["2027-02-11 09:45", "2027-02-12 09:45"],
    about: "standup update",
  }
- {
    say: "Remind me on St Patrick's Day at 10 to put out the flag",
    expect: reminder,
    at: "2027-03-17 10:00",
    about: "flag",
    asks: true,
  }
- { say: "Please save this to a file named measurements.txt: idle 12 mA, sleep 40 uA", expect: task, executor: file }
- {
    say: "running late, push the groceries thing to tonight",
    before: ["remind me today at 17:00 to get the groceries"],
    expect: moved,
    about: "groceries",
    at: "2027-02-10 20:00",
  }
- { say: "Alright, no wahala", expect: chat, asks: true }
- {
    say: "day after tomorrow in evening remind me to sharpen skis",
    expect: reminder,
    at: "2027-02-12 19:00",
    about: "skis",
    asks: true,
  }
- {
    say: "Please remind me to use the eye drops twice a day, at 9:00 and 21:00.",
    expect: schedule,
    next: ["2027-02-10 21:00", "2027-02-11 09:00"],
    about: "eye drops",
  }
- { say: "Put on the immersion for an hour", expect: question }
- {
    say: "did the tax thing already, get rid of the reminder",
    before: ["remind me on Sunday at 16:00 to do the tax return"],
    expect: cancelled,
    about: "tax",
    asks: true,
  }
- {
    say: "I promised to review Femi's CV. Remind me tomorrow by 8pm",
    expect: reminder,
    at: "2027-02-11 20:00",
    about: "Femi",
  }
