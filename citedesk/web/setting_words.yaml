# For each key of the pack's models: its label, a hint, and a label for each choice. A key that is missing goes by its name.
# `of` makes it a choice among the tables' columns, or the time zones.
PackConfig.title: {label: Name of the desk}
PackConfig.description: {label: Welcome text, hint: Shown above the example questions.}
PackConfig.examples: {label: Example questions, hint: One on each line. Each person sees those that they would get an answer to.}
PackConfig.time_zone: {label: Time zone, hint: It decides what today's date is. By default the server's., of: zones}
PackConfig.languages: {label: Languages besides English, hint: 'One code on each line, such as hi for Hindi.'}
PackConfig.people: {label: People}
PackConfig.documents: {label: Documents and sources}
PackConfig.tickets: {label: Tickets}
PackConfig.chat_apps: {label: Slack and Teams}
PackConfig.widget: {label: Chat on your own site}
PackConfig.brand: {label: Colour}
PackConfig.help: {label: Help in a crisis}
PackConfig.governance: {label: Limits and privacy}
PeopleConfig.differ_by: {label: Columns by which rules differ, hint: 'Where a table or list in a document differs by one of these, each person gets their own part.'}
PeopleConfig.also_called: {label: Other names for a value, hint: Such as Britain for UK.}
PeopleConfig.own_place: {label: How answers speak of someone's place, hint: 'As in: For the UK, where you work.'}
PeopleConfig.only_listed: {label: Let in only those who are in the table of people}
PeopleConfig.left_when: {label: What shows that someone has left, hint: 'A column and its values. If you give none, the desk goes by what the status and the last day mean.'}
PeopleConfig.facts: {label: Which column holds what, hint: The desk works out each person's own answer from these.}
FactColumns.started: {label: Start date, of: columns}
FactColumns.probation: {label: Probation, of: columns}
FactColumns.on_probation: {label: Values that mean on probation}
FactColumns.contract: {label: Kind of contract, hint: 'The columns for the kind of contract, and for full-time or part-time. One on each line.'}
FactColumns.grade: {label: Grade, of: columns}
FactColumns.department: {label: Department, hint: '', of: columns}
FactColumns.country: {label: Country of work, hint: '', of: columns}
FactColumns.weekly_hours: {label: Hours a week, hint: '', of: columns}
FactColumns.weekly_days: {label: Days a week, hint: '', of: columns}
FactColumns.full_time_hours: {label: Hours of a full week, hint: 'A number, such as 40.'}
FactColumns.fte: {label: Share of a full week (FTE), hint: '', of: columns}
FactColumns.pay: {label: Pay, of: columns}
FactColumns.balances: {label: Balances, hint: 'Columns with other amounts, such as the leave that is left. One on each line.'}
DocumentsConfig.staff_folders: {label: Folders for staff only, hint: One on each line.}
DocumentsConfig.readers: {label: Folders and documents for managers or a group, hint: 'Name the folder or document. Besides staff, only these people can read it.'}
DocumentsConfig.sources: {label: Sources, hint: 'Other systems that the desk keeps a copy of, such as SharePoint, Confluence, a web site or an SFTP folder.'}
Readers.managers: {label: Only those who manage someone}
Readers.where: {label: Only those with these values, hint: 'A column of the table of people, and its values.'}
SourceConfig.url: {label: Address, hint: 'Such as https://intranet.example.org/hr/ or sftp://user@files.example.org/exports'}
SourceConfig.name: {label: Short name, hint: Its documents are listed under this. Leave it empty to have one made.}
SourceConfig.type: {label: Kind, hint: 'Leave it to the desk, unless it guesses wrong.', web: Web site, confluence: Confluence, sharepoint: SharePoint or OneDrive, google_drive: Google Drive, files: A folder of files}
SourceConfig.every_minutes: {label: Minutes between syncs}
SourceConfig.audience: {label: Who may read its documents, hint: 'By default, staff only if it needs a password.', everyone: Everyone, staff: Staff only}
SourceConfig.restricted: {label: Pages that are restricted there, leave_out: Leave them out, staff: For staff only, everyone: For everyone}
SourceConfig.for_staff: {label: Paths for staff only, hint: One on each line; * stands for anything.}
SourceConfig.include: {label: Take only these paths}
SourceConfig.exclude: {label: Leave out these paths}
SourceConfig.max_documents: {label: Most documents}
SourceConfig.secrets: {label: Passwords, hint: 'They are never typed here. Your IT team puts each on the server, under a name that starts with CITEDESK_SOURCE_. Give its kind, such as password, and that name.'}
SourceConfig.options: {label: Further details, hint: SFTP needs host_fingerprint. The first sync tells you the server's.}
SourceConfig.link: {label: Where a browser opens these files}
TableConfig.id: {label: The column that names a row, of: columns}
TableConfig.owner: {label: The column that says whose a row is, of: columns}
TableConfig.audience: {label: Who reads the rows besides staff, owner: Each person reads their own, staff: Nobody, everyone: Everyone reads all of them}
TableConfig.links: {label: Columns that point at another table, hint: 'The column, and the name of that table.'}
TableConfig.manager: {label: The column that names someone's manager, of: columns}
TableConfig.id_pattern: {label: The shape of an id, hint: 'A regular expression. By default, the shape of the table''s own ids.'}
TableConfig.names: {label: What people call one row, hint: 'One on each line, such as employee.'}
TableConfig.unhide: {label: Columns to use although the workbook hides them}
TableConfig.summary: {label: Columns to show when none is asked for, hint: 'By default, all.'}
TableConfig.hold_doubtful: {label: 'Hold back a new export that looks wrong, until an admin accepts it'}
TableConfig.refresh_from: {label: Refresh it from a source, hint: 'The source''s short name, then the file, such as hr-system/employees*.csv. The latest one is used.'}
TableConfig.sheet: {label: Sheet}
TableConfig.header_row: {label: Row of the headings}
TableConfig.decimal: {label: Decimal mark, .: 'A point: 1.5', ',': 'A comma: 1,5'}
TableConfig.date_order: {label: Order of dates, dmy: 'Day, month, year', mdy: 'Month, day, year'}
TableConfig.date_columns: {label: Columns whose numbers are dates}
TicketsConfig.confidential_staff: {label: Who reads confidential tickets, hint: 'One id on each line, as People lists it. By default, the admins.'}
TicketsConfig.name_columns: {label: Columns that hold the asker's name, hint: Only if the desk does not find it.}
ChatAppsConfig.email_column: {label: The column with each person's own e-mail address, hint: Only if the desk does not find it., of: columns}
ChatAppsConfig.staff: {label: E-mail addresses of staff, hint: These people are staff in Slack and Teams.}
ChatAppsConfig.guests: {label: Give guests the public documents}
WidgetConfig.origins: {label: Sites that may show the chat, hint: 'One on each line, such as https://intranet.example.org'}
WidgetConfig.visitors: {label: Give people with no sign-in the public documents}
WidgetConfig.visitor_posts_per_minute: {label: Messages a minute from one visitor}
WidgetConfig.all_visitors_posts_per_minute: {label: Messages a minute from all visitors}
BrandConfig.colour: {label: Your colour, hint: 'Such as #0b5fff. Browsers take it up within five minutes.'}
HelpConfig.country: {label: Country, hint: For the emergency numbers of anyone whose record names none.}
HelpConfig.own_line: {label: Your own help line, hint: A sentence with its number.}
GovernanceConfig.risk: {label: Harm that a wrong answer could do}
GovernanceConfig.share_records_with_model: {label: Let an outside language model see people's records}
GovernanceConfig.budget: {label: Spending on an outside language model}
GovernanceConfig.requests_per_minute: {label: Requests a minute from one person}
GovernanceConfig.retention: {label: How long things are kept, hint: What is older is deleted for good as soon as you save.}
Risk.level: {label: Level, LOW: Low, MEDIUM: Medium, HIGH: High}
Budget.request_tokens: {label: 'Longest question, in tokens', hint: A token is about four letters.}
Budget.request_cost_usd: {label: 'Dearest question, in dollars'}
Budget.model_tokens: {label: Most tokens for one answer}
Budget.daily_cost_usd: {label: Dollars a day}
Budget.input_usd_per_million: {label: 'Price of a million tokens read, in dollars'}
Budget.output_usd_per_million: {label: 'Price of a million tokens written, in dollars'}
Retention.conversations_days: {label: 'Conversations, in days'}
Retention.logs_days: {label: 'Questions, tickets and logs, in days'}
Retention.cases_days: {label: 'Saved cases, in days'}
Retention.record_reads_days: {label: 'Who read which record, in days'}
