/** A home's history, and later requests with the earlier outcomes that bear on each. The labels are model-labelled. */

/** By name: the request, what came of it, and anything else that is true of its loop. */
export const HISTORY = {
  refund: ['What is the refund period?', 'policy.md:12 Customers may ask for a refund within 30 days of delivery.'],
  backups: [
    'When are the backups rotated?',
    'ops.md:4 Backups are rotated every Tuesday and kept for a month on the file server.',
  ],
  restore: [
    'How do I restore a database backup?',
    'ops.md:20 Stop the app, run pg_restore on the latest file, then start the server.',
  ],
  login: [
    'Fix the login page, which rejects email addresses with a plus sign',
    'Changes src/auth/validate.ts: the pattern now allows a plus. Adds a test.',
  ],
  csv: [
    'Add a CSV export to the invoices page',
    'Changes src/invoices/export.ts and the page. Adds a test for quoted commas.',
  ],
  flaky: [
    'Fix the flaky checkout test',
    'Changes tests/checkout.test.ts: it waits for the payment mock before it reads the cart.',
  ],
  node: ['Upgrade the project to Node 22', 'Changes package.json, the Dockerfile and the CI workflow. All tests pass.'],
  readme: [
    'Update the README with the new install steps',
    'Changes README.md: the install section names pnpm and the config file.',
  ],
  wifi: [
    'What is the guest wifi password at the office?',
    'office.md:3 The guest network’s password is on the card by the printer.',
  ],
  lease: [
    'When does the office lease end?',
    'lease.md:8 The lease runs until 31 March 2032, with three months of notice.',
  ],
  vat: [
    'Which VAT rate do we charge customers in Germany?',
    'tax.md:5 Customers in Germany pay 19 percent, and companies with a VAT number none.',
  ],
  limit: [
    'Add rate limiting to the public API',
    'Changes src/api/limit.ts: 100 requests a minute for each key. Adds tests.',
  ],
  deploy: [
    'How do we deploy to staging?',
    'ops.md:31 A push to the staging branch builds the image and restarts the server.',
  ],
  holiday: [
    'How many days of holiday do employees get?',
    'handbook.md:14 Employees get 28 days a year, and may carry over five.',
  ],
  dark: ['Add a dark mode to the settings page', 'Changes src/settings/theme.ts and the style sheet. Adds a test.'],
  logs: [
    'Why are the server logs so large?',
    'src/log.ts:9 Each request’s body is logged at the debug level, which is on in production.',
  ],
  dentist: ['Remind me to call the dentist on Friday', 'To owner: call the dentist', { executor: 'messaging' }],
  remindBackups: ['Remind me to check the backups', 'To owner: check the backups', { executor: 'messaging' }],
  tellDeploy: [
    'Tell the team that the staging deploy is done',
    'To team: the staging deploy is done',
    { executor: 'messaging' },
  ],
  remindVat: ['Remind me to file the VAT return', 'To owner: file the VAT return', { executor: 'messaging' }],
  thanks: [
    'Thanks, that was the page I needed',
    'There is no evidence for an answer in the 40 sources that could be read.',
    { status: 'failed' },
  ],
  weather: [
    'What is the weather in Berlin tomorrow?',
    'There is no evidence for an answer. None mentions "weather", "Berlin".',
    { status: 'failed' },
  ],
  failedRefund: [
    'refund peroid for gift cards',
    'There is no evidence for an answer in the sources. None mentions "peroid".',
    { status: 'failed' },
  ],
  failedSearch: ['Fix the search page', 'The check `npm test` failed three times.', { status: 'failed' }],
  quiet: ['What is new in the supplier price list?', 'Nothing new since the last run.', { nothing_new: true }],
};

/** Each request, and then the names of the outcomes that its brief should have. */
export const REQUESTS = [
  ['Is the refund period different for gift cards?', 'refund'],
  ['Where are the rotated backups kept?', 'backups'],
  ['Write a script that restores the database from a backup', 'restore'],
  ['The login page still rejects some email addresses', 'login'],
  ['Add the customer’s name to the invoices CSV export', 'csv'],
  ['The checkout test is flaky again', 'flaky'],
  ['How much notice does the office lease need?', 'lease'],
  ['What VAT rate applies in France?', 'vat'],
  ['Raise the API rate limit to 500 a minute', 'limit'],
  ['Why did the deploy to staging fail?', 'deploy'],
  ['What about the lease?', 'lease'],
  [
    'Users say that the export of invoices as CSV breaks in Excel when a name has an umlaut, so write a byte-order mark',
    'csv',
  ],
  ['Fix the typo on the pricing page'],
  ['Add a test for the date parser'],
  ['What is the weather in Oslo?'],
  ['Who is our dentist?'],
  ['Which printer should I buy?'],
  ['Update the privacy policy'],
  ['How many customers signed up last month?'],
  ['Where is the config file for the mail server?'],
  ['Summarise this'],
  ['What is the supplier’s phone number?'],
  ['Fix the search page'],
  ['Find a good restaurant near the office'],
];

/** These were written with the others, and first run after the rule had been settled. */
export const HELD_OUT_REQUESTS = [
  ['Can employees carry holiday days over to next year?', 'holiday'],
  ['Make the server logs smaller', 'logs'],
  ['Dark mode has unreadable links', 'dark'],
  ['Change the guest wifi password in the docs', 'wifi'],
  ['Does the Docker image use Node 22 yet?', 'node'],
  ['The README install steps fail on Windows', 'readme'],
  ['Do we refund shipping costs too?', 'refund'],
  ['Move the backup rotation to Sundays', 'backups'],
  ['Exempt the health check from API rate limiting', 'limit'],
  ['Do German companies pay VAT?', 'vat'],
  ['Add a logout button to the profile page'],
  ['What is the exchange rate for dollars?'],
  ['Reset my email password'],
  ['How many days until Christmas?'],
  ['Fix the failing tests'],
  ['Which server runs the wiki?'],
  ['When is the team meeting on Friday?'],
  ['Start a new project plan for the garden'],
  ['Is the public library open on Sunday?'],
  ['Sign the card for Anna'],
];

/** The same requests, put into German by a model. */
export const GERMAN_REQUESTS = [
  ['Ist die Rückgabefrist bei Gutscheinen anders?', 'refund'],
  ['Wo werden die rotierten Sicherungen aufbewahrt?', 'backups'],
  ['Schreibe ein Skript, das die Datenbank aus einer Sicherung wiederherstellt', 'restore'],
  ['Die Anmeldeseite lehnt noch immer manche E-Mail-Adressen ab', 'login'],
  ['Füge den Kundennamen zum Rechnungsexport hinzu', 'csv'],
  ['Der Kassentest schlägt wieder sporadisch fehl', 'flaky'],
  ['Welche Kündigungsfrist hat der Büromietvertrag?', 'lease'],
  ['Welcher Mehrwertsteuersatz gilt in Frankreich?', 'vat'],
  ['Erhöhe das Anfragelimit der Schnittstelle auf 500 pro Minute', 'limit'],
  ['Warum ist die Auslieferung auf Staging fehlgeschlagen?', 'deploy'],
  ['Was ist mit dem Mietvertrag?', 'lease'],
  ['Nutzer sagen, dass der Export der Rechnungen in Excel kaputt ist, wenn ein Name einen Umlaut hat', 'csv'],
  ['Korrigiere den Tippfehler auf der Preisseite'],
  ['Schreibe eine Prüfung für den Datumsparser'],
  ['Wie ist das Wetter in Oslo?'],
  ['Wer ist unser Zahnarzt?'],
  ['Welchen Drucker soll ich kaufen?'],
  ['Aktualisiere die Datenschutzerklärung'],
  ['Wie viele Kunden haben sich letzten Monat angemeldet?'],
  ['Wo ist die Konfigurationsdatei des Mailservers?'],
  ['Fasse das zusammen'],
  ['Wie lautet die Telefonnummer des Lieferanten?'],
  ['Repariere die Suchseite'],
  ['Finde ein gutes Restaurant in der Nähe des Büros'],
];

export const HELD_OUT_GERMAN_REQUESTS = [
  ['Können Mitarbeiter Urlaubstage ins nächste Jahr mitnehmen?', 'holiday'],
  ['Mach die Serverprotokolle kleiner', 'logs'],
  ['Im dunklen Design sind Links unlesbar', 'dark'],
  ['Ändere das Gäste-WLAN-Passwort in der Doku', 'wifi'],
  ['Nutzt das Docker-Abbild schon Node 22?', 'node'],
  ['Die Installationsschritte der Anleitung scheitern unter Windows', 'readme'],
  ['Erstatten wir auch Versandkosten?', 'refund'],
  ['Verschiebe die Rotation der Sicherungen auf Sonntag', 'backups'],
  ['Nimm die Statusabfrage von der Anfragebegrenzung aus', 'limit'],
  ['Zahlen deutsche Firmen Mehrwertsteuer?', 'vat'],
  ['Füge der Profilseite einen Abmeldeknopf hinzu'],
  ['Wie ist der Wechselkurs für Dollar?'],
  ['Setze mein E-Mail-Passwort zurück'],
  ['Wie viele Tage sind es bis Weihnachten?'],
  ['Repariere die fehlschlagenden Tests'],
  ['Auf welchem Server läuft das Wiki?'],
  ['Wann ist das Teamtreffen am Freitag?'],
  ['Beginne einen neuen Projektplan für den Garten'],
  ['Hat die Stadtbücherei am Sonntag geöffnet?'],
  ['Unterschreibe die Karte für Anna'],
];
