// What my_game.py runs. The page does not need it.
import { serve } from "./playertwo_lab.js";
import { rules } from "./rules.js";

serve(rules);
