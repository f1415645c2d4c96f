//! The parts of `--help` that name games or presets. A test runs the examples.

pub const ABOUT: &str = "Who wins, how likely, and what should I change? A battle simulator for Swordcraft, Axis & Allies and Fighting Fantasy";
pub const ADVICE: &str = "Search for a better Swordcraft plan, say what to do now in Fighting Fantasy, or find the cheapest \
Axis & Allies force that does the job or where a turn's spare units go";
pub const CHANCE: &str = "For Axis & Allies: the chance that the force must have [default: 90%]";
pub const BUDGET: &str = "For Swordcraft: all the battles that the search may fight [default: by the work in \
each, up to 12,000. On two cores that is under 10 s at 25 a side, and about 2 minutes for a night of 200 a side]";
pub const CHANCES: &str = "For Swordcraft: also give Gold's chance through the battle, and its turning points. --runs is \
then for each moment [default: until each is known to 7 points, within limits]";
pub const DEFEND: &str = "For Axis & Allies: advise the defender";
pub const BUY: &str = "For Axis & Allies: say what to buy for this battle with so many IPC";
pub const DEAL_BY: &str = "For Axis & Allies: deal out a turn's spare units for the best all_won, or for the best swing, \
    which may call an attack off [default: all_won]";
pub const ROBUST: &str = "Rerun the winner and two rivals with Swordcraft's five contested estimates moved, and say which estimates its lead depends on";
pub const SKILL_CHART: &str =
    "Print the Fighting Fantasy Skill chart: the chance in a plain duel for each pair of Skills";

pub const ALL: &str = "\
Examples:
  skirmish                                  open the app
  skirmish odds the-bridge                  who wins a preset, and how likely
  skirmish compare warbands --vary 'gold doctrine'
  skirmish play the-bridge --run 7          one of those battles, as a story
  skirmish check warbands > friday.txt      start a scenario of your own
  skirmish odds friday.txt --set 'gold doctrine pincer'
  skirmish advise half-known                a better plan for a warband
  skirmish advise zagor --set 'hero stamina 9 of 20'
  skirmish advise moscow --chance 40%       the least that the attacker can send
  skirmish chart --hero-stamina 20 --enemy-stamina 12";

pub const COMPARE: &str = "\
Examples:
  skirmish compare warbands --vary 'gold doctrine'
  skirmish compare warbands --vary 'gold lefties=0%,10%,30%' --precision 3%
  skirmish compare warbands --vary 'gold doctrine' --vary 'blue doctrine' --runs 50
  skirmish compare lefty-seams --vary 'gold lefty placement' --robust
  skirmish compare eastern-front --variant 'attacker keeps 1 land'";

pub const OPEN: &str = "\
Examples:
  skirmish open the-bridge --run 7
  skirmish open pincer --at 15 --close-up --screenshot pincer.png";

pub const ODDS: &str = "\
Examples:
  skirmish odds warbands --set 'gold doctrine pincer' --runs 2000
  skirmish odds the-bridge --run 1 --from 20 --set 'at 20 gold Reserve charge'
  skirmish odds sealion --method exact --format json
  echo 'hero 10/20/9; enemy 11/18' | skirmish odds -";

pub const PLAY: &str = "\
Examples:
  skirmish play the-bridge --run 7
  skirmish play the-bridge --run 7 --chances --runs 20
  skirmish play duel --blows
  skirmish play zagor";

pub const ADVISE: &str = "\
Examples:
  skirmish advise zagor --set 'hero stamina 9 of 20'
  skirmish advise sealion --chance 60%
  skirmish advise dead-zone --defend --buy 30
  skirmish advise three-fronts --measure swing
  skirmish advise half-known --out plan.txt
  skirmish advise half-known --upgrades";

pub const ROSTER: &str = "\
Examples:
  skirmish roster example --format csv > warband.csv
  skirmish roster warband.csv > friday.txt
  echo 'blue size 20 to 30' | skirmish odds - --roster warband.csv";

pub const CARD: &str = "\
Examples:
  skirmish card half-known
  skirmish card half-known --out plan.png
  skirmish card half-known --out plan.gif --no-chance";

pub const FIT: &str = "\
Each row of the log has a scenario, its winner, and if they are known the minutes and the winner's survivors.

Examples:
  printf 'scenario,winner,minutes\\nwarbands,gold,2.5\\n' | skirmish fit -";

pub const CHART: &str = "\
Examples:
  skirmish chart --hero-stamina 20 --enemy-stamina 12
  skirmish chart --hero-stamina 9 --enemy-stamina 18 --method exact --format csv";

pub const CHECK: &str = "\
Examples:
  skirmish check warbands --set 'gold size 40' > friday.txt
  skirmish check friday.txt";

pub const ESTIMATES: &str = "\
Examples:
  skirmish estimates
  skirmish estimates warbands --set 'assume wait time 4 to 8' --format csv";

pub const COMPLETIONS: &str = "\
Examples:
  source <(skirmish completions bash)
  skirmish completions fish > ~/.config/fish/completions/skirmish.fish";
