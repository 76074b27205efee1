// The parts of the manual that `tools/bundle.ts` builds in.

export interface Chapter {
  name: string;
  title: string;
  html: string;
}

export interface Recipe {
  question: string;
  text: string;
}

declare const CHAPTERS: Chapter[];
declare const RECIPES: Recipe[];

export const chapters: Chapter[] = CHAPTERS;
export const recipes: Recipe[] = RECIPES;
