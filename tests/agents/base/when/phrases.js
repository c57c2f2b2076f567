/**
 * What follows "remind me", and whole tasks, said on Wednesday 10 February 2027 at 12:00. Model-labelled.
 * Each row is the sentence, its timing and, where it matters, what is left. A timing is a local time in 2027, a cron
 * expression, `every LENGTH`, `?` for a question, or `-` for none.
 */
export const PHRASES = `
to call the bank on Jan 7 | 2028-01-07 09:00 | to call the bank
to renew the permit on March 5 at 10am | 03-05 10:00 | to renew the permit
to call the vet next week | 02-15 09:00 | to call the vet
to check the oven in half an hour | 02-10 12:30 | to check the oven
to send the rent in 2 months | 04-10 09:00
to ring Sam the day after tomorrow | 02-12 09:00 | to ring Sam
to book the room on Fri at 3pm | 02-12 15:00 | to book the room
in 3 days at 8am to pack | 02-13 08:00 | to pack
at 3pm EST to join the call | 02-10 21:00 | to join the call
at 9am London time to dial in | 02-11 10:00 | to dial in
tomorrow at 7.30pm to cook | 02-11 19:30
in 1 hour and 30 minutes to stir | 02-10 13:30 | to stir
to stretch 20 minutes from now | 02-10 12:20 | to stretch
to call Sam this afternoon at 3 | 02-10 15:00
tmrw to buy milk | 02-11 09:00 | to buy milk
tmr 8am gym | 02-11 08:00 | gym
2moro at 6pm to call nan | 02-11 18:00
to pay Ana tommorow | 02-11 09:00
in 10 mins to flip the eggs | 02-10 12:10
in 2 hrs to move the car | 02-10 14:00
in 45m to leave | 02-10 12:45
in 1h30 to leave | 02-10 13:30
in twenty five minutes to leave | 02-10 12:25
in an hour and a half to leave | 02-10 13:30
in a couple of hours to call back | 02-10 14:00
in a quarter of an hour to go | 02-10 12:15
in two and a half hours to go | 02-10 14:30
in a fortnight to chase the invoice | 02-24 12:00
in 3 days time to chase it | 02-13 12:00 | to chase it
at 5ish to start dinner | 02-10 17:00
to leave around 5 | 02-10 17:00 | to leave
at 1730 to leave | 02-10 17:30
tomorrow 0800 to leave | 02-11 08:00
at 17h to leave | 02-10 17:00
tomorrow 17h30 to leave | 02-11 17:30
at half past 3 to fetch the kids | 02-10 15:30
at quarter to 6 to leave | 02-10 17:45 | to leave
at ten past four to leave | 02-10 16:10
at five o'clock to leave | 02-10 17:00
tomorrow at noon to eat | 02-11 12:00
at midnight to lock up | 02-11 00:00
EOD to send the notes | 02-10 17:00
to pay the card at the end of the month | 02-28 09:00 | to pay the card
this weekend to clean the shed | 02-13 09:00
a week on friday to return the books | 02-19 09:00
a week from today to check | 02-17 09:00
2 days before March 5 to buy a card | 03-03 09:00
on the 1st to pay rent | 03-01 09:00 | to pay rent
on the 15th at 4 to pay rent | 02-15 16:00
on the twenty first of march to plant | 03-21 09:00
on march the 3rd to vote | 03-03 09:00
25 dec to ring home | 12-25 09:00
on 14/3 to bake | 03-14 09:00
saturday 11h bake | 02-13 11:00
on 14.03. at 14:30 to bake | 03-14 14:30
on 3.4 at 14:30 to bake | ?
on valentine's day at 8pm to bake | ?
on 2027-03-01 to file | 03-01 09:00
next month to review the plan | 03-01 09:00
tuesday next week to ask | 02-16 09:00
next friday to ask | 02-12 09:00
on wednesday to put the bins out | 02-17 09:00
sat morning to wash the car | 02-13 09:00
to call mum on sunday evening | 02-14 19:00
tonight to lock the shed | 02-10 20:00
tonight at 11 to lock the shed | 02-10 23:00
tonight at 1 to look at the comet | 02-11 01:00
tomorrow night to pack | 02-11 20:00
tomorrow morning at 6 to run | 02-11 06:00
at 7 in the evening to call | 02-10 19:00
at 5 to call Sam | 02-10 17:00 | to call Sam
at 5:30 to call Sam | 02-10 17:30
at 9 to call Sam | 02-10 21:00
at 05:00 to get the taxi | 02-11 05:00
tomorrow at 9 to call Sam | 02-11 09:00
tomorrow at 5 to call Sam | 02-11 17:00
tomorrow at 7 to cook dinner | 02-11 19:00
tomorrow at 6 to wake up | 02-11 06:00
today at 9 to call | 02-10 21:00
to call Sam @ 4 | 02-10 16:00 | to call Sam
to call Sam tomorrow!! 🙏 | 02-11 09:00
Tomorrow, at 10 a.m., to call Sam | 02-11 10:00 | to call Sam
tomorrow to call Sam at 3 | 02-11 15:00 | to call Sam
at 4pm to call Sam tomorrow | 02-11 16:00 | to call Sam
to call Sam on friday about the lease at 2pm | 02-12 14:00 | to call Sam about the lease
tomorrow to cancel the trip on March 3 | 02-11 09:00 | to cancel the trip on March 3
at 2 about the 3pm meeting | 02-10 14:00 | about the 3pm meeting
to send Friday's report tomorrow | 02-11 09:00 | to send Friday's report
to pay invoice 118 tomorrow | 02-11 09:00 | to pay invoice 118
to buy 2 sun hats at 4pm | 02-10 16:00 | to buy 2 sun hats
to call May tomorrow | 02-11 09:00 | to call May
to watch "Friday Night Lights" tonight | 02-10 20:00 | to watch "Friday Night Lights"
to read https://example.com/2027/03/04/today at 6pm | 02-10 18:00 | to read https://example.com/2027/03/04/today
tomorrow to look at 5 flats | 02-11 09:00 | to look at 5 flats
tomorrow to book a table for 7pm | 02-11 09:00 | to book a table for 7pm
at 6pm to run for 30 minutes | 02-10 18:00 | to run for 30 minutes
on monday to send the weekly report | 02-15 09:00 | to send the weekly report
tomorrow to check every window | 02-11 09:00 | to check every window
in 10 min that the train leaves at 3 | 02-10 12:10 | that the train leaves at 3
to buy milk | -
to buy 2 sun hats | -
to call May | -
to pay invoice 118 | -
to read Friday's report | -
to run for half an hour | -
to march on and sit in the sun | -
to do so, die trying, or mar the ore | -
every day but sunday to run | 0 9 * * 1-6
next tue 10.30 dentist | 02-16 10:30 | dentist
friday week to return it | 02-19 09:00
on the morning of march 5 to pack | 03-05 09:00
at 2027-03-01T09:00Z to file | 03-01 10:00
to buy dairy and a sundae at 5 | 02-10 17:00 | to buy dairy and a sundae
to call Elke tomorrow | 02-11 09:00
to watch Saturday Night Live at 11pm | 02-10 23:00 | to watch Saturday Night Live
5分钟之后出门 | 02-10 12:05
Freitag um 14 Uhr EST anrufen | 02-12 20:00
to call Sam on firday at 5 | ?
evrey day at 9 to stretch | ?
in 5 min, and again in 10 min, to stir | ?
to stretch for the next 3 days at 9 | ?
to go the following day at 5 | ?
tomorrow 9 call mum | ?
on my birthday to renew it | ?
friday at midnight to lock up | ?
on March 28 at 2:30am to look | ?
on October 31 at 2:30am to look | ?
next thursday to call | ?
every month to pay the rent on the 1st | 0 9 1 * * | to pay the rent
every last friday to file | 0 9 * * 5#L
every friday at 5 summarise what changed this week | 0 17 * * 5 | summarise what changed this week
mondays at 9 and fridays at 5 to call | ?
every hour while I work to stand | ?
to bake at 200 tomorrow | ?
later to call Sam | ? | to call Sam
to call Sam soon | ?
after lunch to call Sam | ? | to call Sam
tomorrow after lunch to call Sam | ?
sometime next week to call | ?
to print it before the meeting | ?
to feed the cat when I get home | ? | to feed the cat
in a few minutes to check | ?
in 10 to check | ?
today to call Sam | ?
this morning to call Sam | ?
today at 8am to call | ?
yesterday to call | ?
on February 30 to call | ?
on Monday March 5 to call | ?
on 3/4 to call | ?
monday or tuesday to call | ?
at 5 or 6 to call | ?
at 25:00 to call | ?
between 3 and 4pm to call | ?
in March to book | ?
about the 3pm meeting | ?
to book a table for May 7 | ?
that the rent is due on friday | ?
an hour before the flight at 6pm | ?
tomorrow at lunch to call | ?
on monday and thursday to call | ?
at 3pm Narnia time to call | ?
to take the tablets every day at 9am | 0 9 * * * | to take the tablets
every day at 22:00 to lock up | 0 22 * * *
every day at 8 to stretch | 0 8 * * *
everyday at 5 to stretch | 0 17 * * *
to stretch daily | 0 9 * * * | to stretch
nightly to floss | 0 20 * * *
each morning to weigh myself | 0 9 * * *
every evening at 8 to read | 0 20 * * *
at 9 to take the pills every day | 0 9 * * * | to take the pills
to file the report every Monday | 0 9 * * 1
send me the news from https://example.com/a every weekday at 8 | 0 8 * * 1-5 | send me the news from https://example.com/a
on weekends at 10 to water the plants | 0 10 * * 0,6
mondays and thursdays at 6pm to train | 0 18 * * 1,4
every mon, wed and fri at 7am to run | 0 7 * * 1,3,5
mon-fri at 7:15 to leave | 15 7 * * 1-5
m-f at 6pm to stop | 0 18 * * 1-5
every day at 8am and 8pm to take the pills | 0 8,20 * * *
twice a day at 9 and 5 to feed the fish | 0 9,17 * * *
every day except sunday at 7am to run | 0 7 * * 1-6
every 15 minutes to look up | every 15m
every half hour to drink | every 30m
hourly to stand up | every 1h
every 2 hours to drink | every 2h
every hour from 9 to 5 on weekdays to stand | 0 9-17 * * 1-5
weekly to back up | 0 9 * * 3
monthly to check the meter | 0 9 10 * *
on the 1st of every month to pay rent | 0 9 1 * * | to pay rent
every month on the 1st and 15th to invoice | 0 9 1,15 * *
on the last day of every month to invoice | 0 9 L * *
every first monday of the month to test the alarm | 0 9 * * 1#1
on the last friday of each month at 4pm to file | 0 16 * * 5#L
every year on March 3 to call Ana | 0 9 3 3 *
every 3 months to change the filter | 0 9 10 2,5,8,11 *
twice a day to feed the fish | ?
every few days to water the fern | ?
to stretch every so often | ?
to howl every full moon | ?
tomorrow to start running every day | ?
every day except holidays to run | ?
every 5 seconds to blink | ?
on the 31st of every month to pay | ?
morgen um 9 Uhr die Bank anrufen | 02-11 09:00 | die Bank anrufen
übermorgen den Müll rausbringen | 02-12 09:00
morgen früh Brot kaufen | 02-11 09:00 | Brot kaufen
in 2 Stunden Wäsche aufhängen | 02-10 14:00
demain à 15h appeler mon frère | 02-11 15:00 | appeler mon frère
après-demain payer le loyer | 02-12 09:00
le 3 mars à 9h30 dentiste | 03-03 09:30 | dentiste
mañana a las 5 llamar a Ana | 02-11 17:00 | llamar a Ana
el viernes a las 8 de la tarde cenar | 02-12 20:00
pasado mañana pagar | 02-12 09:00
завтра в 10 позвонить маме | 02-11 10:00 | позвонить маме
через 2 часа выключить печь | 02-10 14:00
明日の9時に電話する | 02-11 09:00 | 電話する
明天下午3点开会 | 02-11 15:00 | 开会
domani alle 9 chiamare Luca | 02-11 09:00
amanhã às 15h ligar | 02-11 15:00
morgen om 9 uur bellen | 02-11 09:00
imorgon kl 14 ringa | 02-11 14:00
jeden Tag um 9 Uhr Tabletten nehmen | ?
tous les jours à 8h courir | ?
cada día a las 9 correr | ?
каждый день в 9 бегать | ?
毎日9時に薬を飲む | ?
morgen um halb 9 anrufen | ?
`
  .trim()
  .split('\n')
  .map((row) => row.split(' | '));
