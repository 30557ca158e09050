//! What the columns of the unit and item tables are for, apart from those that become traits.

use std::collections::HashSet;
use std::sync::LazyLock;

/// The numbers that every unit has.
pub const STATS: &str = "hp size prot mr mor str att def prec enc ap";

/// Price, leadership and item slots: like the stats, a mod's `#clearspec` leaves them.
pub const CHASSIS: &str = "basecost rcost ressize leader undeadleader magicleader command \
    hand head body foot misc crownonly";

pub const ITEM_SPELL_COLUMNS: [&str; 3] = ["startbattlespell", "autocombatspell", "itemspell"];

/// Text that is read on its own, and the looks of things.
const TEXT: &str = "id name type end fixedname nametype special descr description details spr \
    spr1 spr2 copyspr drawsize graphicsize speciallook sound flyspr flightspr explspr mainpath \
    mainlevel secondarypath secondarylevel startbattlespell autocombatspell itemspell";

/// Whatever acts only on the world map. Any other column that we do not read is reported.
const WORLD_MAP: &str = "aboleth addrandomage addupkeep adeptsacr adventurers agingreductiontoallunits \
    aging ainocast ainorec airattuned airrange aisinglerec alch alchemy allrange allret \
    allunitslooklikebearertoscouts appetite arenareward armysize assassin astralattuned \
    astralrange autocompete autodishealer autohealer autosum bearergainsinsanity \
    bearergainsinsanitypermonth beckon bloodattuned bloodrange bloodsac bloodsearcher \
    bringeroffortune carcasscollector castledef cavesurvival chanceofattackbyknights \
    chancetobecomewerewolf changetargetgenderforseductionandseductionimmune chaosrec cleanshape \
    clockworklord coldrec coldsummon corpseconstruct corpseeater corpselord corrupt crossbreeder \
    crown cursed curserandomunits deathattuned deathrange deathrec defector defenceorganiser \
    defender defiler diseasegrinder divineins domimmortal domspreader domsummon domsummon2 \
    domsummon20 douse dragonlord dragonmastery drainimmune drake dreanimator dungeon earthattuned \
    earthrange eatforyouth elegist elementrange enchrebate10 enchrebate50 enchrebate50p event \
    falsearmy farsail farthronekill feeblemindprovince female fireattuned firerange firstshape \
    fixedresearch fixforge fixforgebonus flyingmapmove flyingmaxtotalsize foreignmagicboost \
    foreignshape forest forestshape forestsurvival forgebonus fortkill ga gb gd ge gem gemprod gf \
    giftofwater gn gold goldgen gs gw heal healer heathensummon heatrec heretic homerealm \
    homeshape homesick horrordeserter iceforging immortal immortalrespawn incprovdef incunrest \
    indepmove indepspells indepstay infernoret inquisitor insane insanify inspiringres isadaeva \
    isashah isayazad itemcost1 itemcost2 ivylord kokytosret labpromotion lamialord lanceok landshape \
    latehero leper lesserhorrorattackchance lictorlord localsun magicstudy makemonsters1 \
    makemonsters2 makemonsters3 makemonsters4 makemonsters5 makepearls mapmove mapmovebonus mason \
    masterrit masterritualist mastersmith minprison minsizeleader monpresentrec \
    monstermustbepresent montag mount mountainrec mountainsurvival mummification mummify \
    mustfightinarena n_autosum n_summon nationrebate1 nationrebate2 natureattuned naturerange \
    neednoteat noarmormapmovepenalty nobadevents nofind noheal nohof nomovepen noreqlab \
    noreqtemple noriverpass norange nowish onisummon onlygeosrc pathcost patrolbonus \
    pillagebonus plaguedoctor plainshape popkill preanimator prophetshape provrange raredomsummon \
    realm1 realm2 realm3 reanimator reanimd reanimh reanimpriest reclimit reformtime reinc \
    reincarnation reqlab reqtemple researchbonus researchwithoutmagic resources restricted1 \
    restricted2 restricted3 restricted4 restricted5 restricted6 rpcost rt sailing \
    sailingmaxunitsize sailingshipsize sailsize scalewalls seduce seduction sendlesserhorrormult \
    shapechange shatteredsoul siegebonus singlebattle slaver slaverbonus slothresearch slowaging \
    slowrec snowmove sorceryrange spreadchaos spreaddeath spreaddeathormisfortune spreaddom \
    spreadgrowth spreadorder spy startdom stealth stealthb stealthy stygianguide succubus sumauto \
    summon summon1 summon2 summon3 summon4 summon5 supayasummonbonus supplybonus swimming taint \
    taxcollector templetrainer thronekill transformation transformwearer triple3mon triplegod \
    triplegodmag turmoilsummon twiceborn unify unique unteleportable userestricteditem voidret \
    voidsanity voidsum waste wastesurvival waterattuned waterrange watershape wintermove \
    wintersummon1d3 xpgainpermonth xploss xpshape yearturn";

static IGNORED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    TEXT.split_whitespace()
        .chain(WORLD_MAP.split_whitespace())
        .collect()
});

pub fn is_ignored(column: &str) -> bool {
    IGNORED.contains(column)
}

/// Whether a unit's column points at another unit or at a spell.
pub fn is_link(column: &str) -> bool {
    [
        "secondshape",
        "secondtmpshape",
        "raiseshape",
        "onebattlespell",
    ]
    .contains(&column)
        || column.starts_with("batstartsum")
        || column.starts_with("battlesum")
}

/// Whether `column` is one of the names in `list`.
pub fn is_among(column: &str, list: &str) -> bool {
    list.split_whitespace().any(|name| name == column)
}
