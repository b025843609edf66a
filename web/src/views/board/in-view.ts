// Brings the board into view when someone starts to draw on it.

import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** The ref is for the tools above the board. They go to the top, unless they and the board both show. */
export function useBoardInView<T extends HTMLElement>(): RefObject<T | null> {
  const tools = useRef<T>(null);
  useEffect(() => {
    const bottom = (selector: string) =>
      document.querySelector(selector)?.getBoundingClientRect().bottom ?? 0;
    const top = tools.current?.getBoundingClientRect().top ?? 0;
    if (top < bottom(".bar") || bottom("#board") > innerHeight) tools.current?.scrollIntoView();
  }, []);
  return tools;
}
