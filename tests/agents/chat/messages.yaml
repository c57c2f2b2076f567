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
    asks: true,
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
- {
    say: "cancel that",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: cancelled,
    about: "dentist",
  }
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
    say: "make it 11",
    before: ["remind me tomorrow at 10:00 to see the dentist"],
    expect: moved,
    about: "dentist",
    at: "2027-02-11 11:00",
  }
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
- { say: "forget my locker code", before: ["remember that my locker code is 4471"], expect: forgotten, about: "locker" }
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
- { say: "whats pending", expect: waiting }
- { say: "anything waiting on me?", expect: waiting }
- { say: "whats in the queue", expect: waiting }
- { say: "what did u do today", expect: report }
- { say: "recap of what you got done", expect: report }
- { say: "what ran yesterday", expect: report }
- { say: "why did that fail", expect: why }
- { say: "what went wrong w the last task", expect: why }
- { say: "cost?", expect: cost }
- { say: "how much have u spent this month", expect: cost }
- { say: "total spend so far", expect: cost }
- { say: "list schedules", expect: schedules }
- { say: "show recurring", before: ["remind me every day at 22:00 to take the pills"], expect: schedules }
- { say: "what recurring jobs do i have", expect: schedules }
- { say: "help", expect: help }
- { say: "what can u do", expect: help }
- { say: "thx", expect: chat }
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
