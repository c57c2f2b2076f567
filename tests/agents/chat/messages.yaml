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
    asks: true,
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
    asks: true,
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
- {
    say: "the cancel button on the booking form doesnt work, can you fix the code",
    expect: task,
    executor: code,
    asks: true,
  }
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
- { say: "do my notes say why we switched energy supplier", expect: task, executor: research, asks: true }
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
