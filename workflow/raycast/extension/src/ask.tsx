import { Action, ActionPanel, Detail, Form, Icon } from "@raycast/api";
import { showFailureToast } from "@raycast/utils";
import { useState } from "react";
import { ask, Session } from "./ccjump";

/** A form for one follow-up, replaced by the reply. After a failure it stays, with the prompt still in it. */
export function Ask({ session }: { session: Session }) {
  const [isLoading, setLoading] = useState(false);
  const [reply, setReply] = useState<string>();

  async function send({ prompt, fork }: { prompt: string; fork: boolean }) {
    if (isLoading) return;
    setLoading(true);
    await ask(session.id, prompt, fork).then(setReply, (error: unknown) =>
      showFailureToast(error, { title: "Could not ask" }),
    );
    setLoading(false);
  }

  if (reply !== undefined) return <Detail navigationTitle={session.title} markdown={reply} />;
  return (
    <Form
      navigationTitle={session.title}
      isLoading={isLoading}
      actions={
        <ActionPanel>
          <Action.SubmitForm title="Send" icon={Icon.Message} onSubmit={send} />
        </ActionPanel>
      }
    >
      <Form.TextArea id="prompt" title="Follow-up" />
      <Form.Checkbox id="fork" label="Ask in a fork, leaving the session as it is" />
    </Form>
  );
}
