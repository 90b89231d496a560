import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from citedesk.schemas import Caller
from citedesk.storage.database import metadata
from citedesk.tickets import notices, opening, threads, tickets, webhook

pytestmark = pytest.mark.slow

LEAVE = "How many days of annual leave do staff get?"
PAY = "What does band one pay?"


def hand_over(firm, who, query, session="s", **more):
    return firm.call(who, "POST /tickets", session_id=session, query=query, **more).json()


def test_a_thread_keeps_every_message_and_tells_the_asker_what_is_new(firm):
    route = f"/tickets/{hand_over(firm, 'ana', 'Who waters the ferns?')['id']}"

    def seen_by_ana():
        ticket = firm.call("ana", f"GET {route}").json()
        return ticket["state"], [(message["text"], message["is_new"]) for message in ticket["messages"]]

    first = firm.call("sam", f"POST {route}/reply", reply="Facilities.").json()["messages"][0]
    ticket = firm.call("hana", f"POST {route}/reply", reply="On Mondays.").json()
    assert (ticket["assignee"], ticket["reply"], ticket["replied_by"]) == ("sam", "On Mondays.", "hana")
    firm.call("ana", f"POST {route}/seen", until=first["created_at"])
    assert seen_by_ana() == ("answered", [("Facilities.", False), ("On Mondays.", True)])

    firm.call("ana", f"POST {route}/seen")
    firm.call("ana", f"POST {route}/messages", text="And in May?")
    assert firm.call("hana", f"PATCH {route}/messages/{first['id']}", reply="No.").status_code == 403
    firm.call("sam", f"PATCH {route}/messages/{first['id']}", reply="Reception.")
    assert seen_by_ana() == ("open", [("Reception.", True), ("On Mondays.", False), ("And in May?", False)])

    assert firm.call("ben", f"POST {route}/messages", text="Me too.").status_code == 404
    assert firm.call("ana", f"PATCH {route}", urgent=True).status_code == 403
    assert firm.call("sam", f"PATCH {route}", assignee="ben").status_code == 422
    assert firm.call("sam", f"PATCH {route}", assignee="hana").json()["assignee"] == "hana"
    assert firm.call("ana", f"PATCH {route}", state="closed").json()["state"] == "closed"

    tickets.forget(firm.workspace, "hana")
    assert "hana" not in firm.call("ana", f"GET {route}").text
    tickets.forget(firm.workspace, "ana")
    assert firm.workspace.delete_rows(tickets.messages) == 0


def test_urgent_tickets_come_first_then_open_then_answered_then_closed(firm):
    ids = [hand_over(firm, "ana", f"Question {word}?")["id"] for word in ("urgent", "open", "answered", "closed")]
    firm.call("sam", f"PATCH /tickets/{ids[0]}", urgent=True)
    firm.call("ana", f"POST /tickets/{ids[1]}/messages", text="Hello?")
    firm.call("sam", f"POST /tickets/{ids[2]}/reply", reply="Yes.")
    firm.call("sam", f"PATCH /tickets/{ids[3]}", state="closed")
    assert [ticket["id"] for ticket in firm.call("sam", "GET /tickets").json()] == ids


def test_eight_requests_at_once_make_one_ticket_and_one_after_the_answer_makes_another(firm):
    with ThreadPoolExecutor(8) as pool:
        [only] = set(pool.map(lambda _: hand_over(firm, "ana", "Who waters the ferns?")["id"], range(8)))
    assert len(firm.call("sam", "GET /tickets").json()) == 1
    firm.call("sam", f"POST /tickets/{only}/reply", reply="Facilities.")
    assert hand_over(firm, "ana", "Who waters the ferns?")["id"] != only


def test_staff_get_a_name_and_a_number_to_call_and_the_log_does_not(firm):
    typed = "Please ring me on 98765 43210 about card 4111 1111 1111 1111"
    firm.ask("ana", typed, "s")
    route = f"/tickets/{hand_over(firm, 'ana', typed)['id']}"
    firm.call("ana", f"POST {route}/messages", text="Or +44 20 7946 0958. My PAN is ABCPE1234F.")
    ticket = firm.call("sam", f"GET {route}").json()
    assert ticket["name"] == "Ana Sample"
    assert ticket["contact"] == "+44 20 7946 0958, 98765 43210, work_email: ana@example.org"
    assert ticket["messages"][0]["text"] == "Or +44 20 7946 0958. My PAN is [PAN]."
    assert "4111" not in ticket["question"] and "7946 0001" not in json.dumps(ticket)
    elsewhere = (firm.home / "logs" / "requests.jsonl").read_text() + firm.call("sam", "GET /traces").text
    elsewhere += webhook.announcement(firm.workspace, tickets.select_tickets(firm.workspace)[0], None)
    assert "Please ring me" in elsewhere and "98765 43210" not in elsewhere and "7946 0958" not in elsewhere


def test_a_confidential_ticket_is_for_its_asker_and_the_named_staff(firm):
    grievance = "My manager shouts at me, what can I do?"
    firm.ask("ana", grievance, "s")
    public = hand_over(firm, "ana", grievance)
    ticket = hand_over(firm, "ana", grievance, confidential=True)
    assert ticket["id"] == public["id"]
    route = f"/tickets/{ticket['id']}"
    assert [firm.call(who, f"GET {route}").status_code for who in ("ana", "hana", "sam", "root")] == [
        200,
        200,
        404,
        404,
    ]
    assert firm.call("sam", f"POST {route}/reply", reply="Hm.").status_code == 404
    assert firm.call("hana", f"PATCH {route}", assignee="sam").status_code == 422
    for path in ("/tickets", "/tickets?format=csv", "/traces", "/gaps"):
        assert "shouts" not in firm.call("root", f"GET {path}").text
    assert "shouts" not in webhook.announcement(firm.workspace, tickets.select_tickets(firm.workspace)[0], None)


def test_what_was_sent_in_confidence_is_nowhere_else(firm):
    secret, earlier = "Can I be paid early, as bailiffs are coming?", "Is there a bicycle shed?"
    firm.ask("ana", secret, "s")
    hand_over(firm, "ana", secret, confidential=True)
    for question in (earlier, "Is there a canteen?", "Who waters the ferns?"):
        firm.ask("ana", question, "s")
    ticket = hand_over(firm, "ana", "Who waters the ferns?", earlier=[secret, earlier])
    assert [turn["question"] for turn in ticket["context"]] == [earlier, "Who waters the ferns?"]
    seen = "".join(firm.call("root", f"GET {path}").text for path in ("/tickets", "/traces", "/gaps", "/sample"))
    assert "bailiffs" not in seen + (firm.home / "logs" / "requests.jsonl").read_text()


def test_a_report_of_harassment_gets_the_policy_and_the_confidential_way(firm):
    report = "My supervisor keeps sending me lewd messages and I dread seeing him"
    policy = "# Harassment\n\nReport harassment or bullying to the conduct officer in room 4."
    firm.call("root", "POST /add-document", source_name="conduct.md", content=policy)
    reply = firm.ask("ana", report, "s")
    firm.call("root", "DELETE /documents/conduct.md")
    assert "conduct officer" in reply["final_answer"] and "in confidence" in reply["final_answer"]
    assert firm.call("root", "GET /traces").json() == [] and reply["certainty"] == "likely"
    assert "lewd" not in (firm.home / "logs" / "requests.jsonl").read_text()
    assert hand_over(firm, "ana", report)["confidential"]


def test_staff_read_questions_without_who_asked_and_an_admins_look_is_recorded(firm):
    assert "Sales" in firm.ask("ana", "What is my team?")["final_answer"]
    assert '"ana"' not in (text := firm.call("sam", "GET /traces").text) and ": ana" not in text and "my team" in text
    assert firm.call("sam", "GET /traces?subject=ana").status_code == 403
    assert [len(firm.call("root", f"GET /traces?subject={who}").json()) for who in ("ana", "ben")] == [1, 0]
    with firm.workspace.database.connect() as connection:
        looks = connection.execute(metadata.tables["record_reads"].select().filter_by(action="questions"))
        assert [(look.subject, look.record_id) for look in looks] == [("root", "ana"), ("root", "ben")]


def test_someone_whom_staff_correct_stays_unnamed_until_they_write_back(firm):
    sam = Caller(subject="sam", role="staff")
    route = f"/tickets/{opening.write_to(firm.workspace, sam, 'ana', LEAVE, 'It is 30 now.').id}"
    assert [firm.call(who, f"GET {route}").json()["subject"] for who in ("sam", "ana")] == [tickets.UNNAMED, "ana"]
    firm.call("ana", f"POST {route}/messages", text="Thanks.")
    assert [ticket["subject"] for ticket in firm.call("sam", "GET /tickets").json()] == ["ana"]


def test_a_reply_is_queued_for_where_the_question_was_asked(firm):
    origin, sent = tickets.Origin(channel="pigeon", address={"loft": "7"}), []
    ana, sam = Caller(subject="ana", role="user"), Caller(subject="sam", role="staff")
    ticket = opening.open_ticket(firm.workspace, ana, "s", "Who waters the ferns?", origin=origin)
    threads.reply_to(firm.workspace, sam, ticket.id, "Facilities.")
    threads.write_back(firm.workspace, ana, ticket.id, "Thanks.")
    for _ in range(2):
        notices.deliver_due(firm.workspace, {"pigeon": lambda _, on, message: sent.append((on.origin, message.text))})
    assert sent == [(origin, "Facilities.")]
    assert "loft" not in firm.call("ana", "GET /tickets").text


def test_a_follow_up_keeps_its_topic_in_a_ticket_and_in_an_approved_answer(firm):
    follow_up, answer = "and for contractors?", "Contractors get no paid leave."
    topics = {"leave": LEAVE, "sick": "By when must sickness be reported?"}

    def followed_up(who, session):
        firm.ask(who, topics[session], session)
        return firm.ask(who, follow_up, session)["final_answer"]

    leave, sick = [followed_up("ana", session) and hand_over(firm, "ana", follow_up, session) for session in topics]
    assert leave["id"] != sick["id"]
    assert "annual leave" in leave["question"] and "sickness" in sick["question"]
    firm.call("sam", "POST /answers", question=leave["question"], answer=answer)
    assert [followed_up("ben", session) == answer for session in topics] == [True, False]
    assert firm.ask("ben", LEAVE)["final_answer"] != answer


def test_a_wish_for_a_person_is_not_taken_for_a_follow_up(firm):
    for message in (LEAVE, "and for contractors?", wish := "I want to talk to a human"):
        firm.ask("sam", message, "s")
    assert hand_over(firm, "sam", wish)["question"] == wish


def test_an_approved_answer_is_not_given_for_a_follow_up_to_its_question(firm):
    firm.call("sam", "POST /answers", question="Is there parking at the office?", answer="Yes, for all staff.")
    assert firm.ask("ana", "Is there parking at the office?", "s")["final_answer"] == "Yes, for all staff."
    assert firm.ask("ana", "what about visitors?", "s")["final_answer"] != "Yes, for all staff."


def test_an_approved_answer_comes_before_a_table_or_staff_are_told_that_it_does_not_serve(firm):
    question = "How many employees are in Sales?"
    assert firm.ask("sam", question)["evidence"][0]["kind"] == "records"
    assert firm.call("sam", "POST /answers", question=question, answer="About forty.").json()["warning"] is None
    assert [firm.ask(who, question)["final_answer"] for who in ("ana", "sam")] == ["About forty."] * 2
    assert firm.ask("sam", "How many employees are in Stores?")["evidence"][0]["kind"] == "records"
    blocked = firm.call("sam", "POST /answers", question="Can I sue the firm?", answer="Yes.").json()
    assert "Please ask a lawyer." in blocked["warning"]


def test_a_second_approved_answer_keeps_the_first(firm):
    question = "Is there a gym?"
    first = firm.call("sam", "POST /answers", question=question, answer="Yes.").json()
    clash = firm.call("hana", "POST /answers", question=question, answer="No.", replace=False)
    assert (clash.status_code, "sam" in clash.text, "Yes." in clash.text) == (409, True, True)
    firm.call("hana", "POST /answers", question=question, answer="No.")
    firm.call("hana", f"PATCH /answers/{first['id']}")
    [only] = firm.call("sam", "GET /answers").json()
    assert (only["answer"], [(old["answer"], old["approved_by"]) for old in only["earlier"]]) == (
        "No.",
        [("Yes.", "sam")],
    )


def test_a_gap_stays_while_only_staff_get_the_answer_and_can_be_dismissed(firm):
    def gaps(query=""):
        return [
            (g["question"], g["count"], g["staff_get_an_answer"]) for g in firm.call("sam", f"GET /gaps{query}").json()
        ]

    assert [firm.ask(who, PAY)["outcome"] for who in ("ana", "sam")] == ["unknown", "answered"]
    assert gaps() == [(PAY, 1, True)]
    firm.call("sam", "POST /answers", question=PAY, answer="A hundred.", audience="staff")
    assert gaps() == [(PAY, 1, True)]

    ids = firm.call("sam", "GET /gaps").json()[0]["trace_ids"]
    firm.call("sam", "POST /gaps/dismiss", trace_ids=ids)
    assert (gaps(), gaps("?dismissed=true")) == ([], [(PAY, 1, True)])
    firm.ask("ben", PAY)
    assert gaps() == [(PAY, 1, True)]
    firm.call("sam", "POST /gaps/dismiss", trace_ids=ids, dismissed=False)
    assert gaps() == [(PAY, 2, True)]


def test_each_role_is_shown_the_examples_that_work_for_it_and_nothing_is_recorded(firm):
    assert firm.call("ana", "GET /examples").json() == [LEAVE]
    assert firm.call("sam", "GET /examples").json() == firm.workspace.pack.config.examples
    assert [firm.workspace.delete_rows(metadata.tables[name]) for name in ("traces", "record_reads")] == [0, 0]
