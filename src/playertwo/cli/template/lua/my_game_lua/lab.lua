-- What my_game.py runs. The game does not need it.
package.path = arg[0]:gsub("lab%.lua$", "?.lua") .. ";" .. package.path

require("playertwo_lab").serve(require("rules"))
