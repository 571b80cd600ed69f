// What my_game.py runs. The page does not need it.
import { serve } from "./playertwo.mjs";
import { rules } from "./rules.mjs";

serve(rules, { about: "Drop discs into columns, and get four in a row." });
