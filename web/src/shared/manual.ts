// The parts of the manual that `tools/bundle.ts` builds in.

import type { PlanFile } from "../links";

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
declare const FIRST_PLAN: PlanFile;

export const chapters: Chapter[] = CHAPTERS;
export const recipes: Recipe[] = RECIPES;
export const firstPlan: PlanFile = FIRST_PLAN;
