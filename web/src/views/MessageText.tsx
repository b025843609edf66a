// A message, with a button for each setting that it names.

import type { Choice, Message } from "gridcheck/unstable";
import { answer } from "../app/editing";
import { entries, type Settings } from "../model/settings";
import { plainText, pointerTo, sentence } from "../words/choices";

export function MessageText({ message, applied }: { message: Message; applied: Settings }) {
  const phrases = message.filter((phrase) => !("text" in phrase) || phrase.text !== "");
  const parts = phrases.map((phrase, index) => {
    if ("text" in phrase) return index === 0 ? sentence(phrase.text) : phrase.text;
    const choices = "give" in phrase ? phrase.give : [phrase.name];
    const before = plainText(phrases.slice(0, index), applied);
    // Advice follows a clause such as "if the first row is a header,".
    const needsVerb = "give" in phrase && /[,;] ?$/.test(before);
    return (
      <>
        {needsVerb && "choose "}
        <ChoiceButton choices={choices} applied={applied} isAdvice={"give" in phrase} />
      </>
    );
  });
  return <>{parts}</>;
}

interface ButtonProps {
  choices: Choice[];
  applied: Settings;
  isAdvice: boolean;
}

/** It makes the choices if it can, and otherwise leads to their control. */
function ChoiceButton({ choices, applied, isAdvice }: ButtonProps) {
  const pointers = choices.map((choice) => pointerTo(choice, applied));
  const change: Settings = Object.assign({}, ...pointers.map((pointer) => pointer.change));
  const isNew = entries(change).some(([key, value]) => isAdvice || applied[key] !== value);
  const onClick = () => (isNew ? answer(change) : reveal(pointers[0]?.target ?? ""));
  return (
    <button type="button" class="choice" onClick={onClick}>
      {pointers.map((pointer) => pointer.label).join(", ")}
    </button>
  );
}

/** A control beside the verdict comes before its twin among the settings. */
function reveal(id: string): void {
  const control = document.getElementById(`near-${id}`) ?? document.getElementById(id);
  const group = control?.closest("details");
  if (group) group.open = true;
  control?.focus();
}
