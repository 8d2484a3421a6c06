//! What the walker has taken and opened, as bits: only those that can bear on what follows.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use foldhash::fast::FixedState;

use crate::engines::tiles::mover::Mover;
use crate::engines::tiles::terrain::{BEDROCK, DOOR, ICE, ITEM, KEY, PIT, WALL};
use crate::kit::Meter;
use crate::kit::table::{Interner, hash_of};
use crate::plan::Needs;
use crate::{Direction, Ground, Keys, Limit, Name, TileKind};

/// The number of a set of bits. The items have the lowest, in reading order.
pub(super) type Bag = u32;

pub(super) const EMPTY: Bag = 0;

/// A cell that matters.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// The bits that entering it sets: for an item, and for a key, a door or a wall.
    bits: [Option<u32>; 2],
    /// For a door, its place in `locks`.
    lock: Option<usize>,
}

impl Site {
    pub fn is_door(&self) -> bool {
        self.lock.is_some()
    }

    /// The bits that it sets, which must be among the first 64.
    pub fn first_bits(&self) -> u64 {
        self.bits.into_iter().flatten().fold(0, |bits, bit| bits | 1 << bit)
    }
}

/// The keys and doors of one name.
struct Lock {
    held_at_start: usize,
    /// Kept keys share one bit.
    keys: Range<u32>,
    /// The doors that have each used a key up.
    spending: Range<u32>,
}

#[derive(Default)]
pub(super) struct Bags {
    sites: HashMap<usize, Site, FixedState>,
    locks: Vec<Lock>,
    bits: u32,
    items: u32,
    /// The bits that two bags must agree on to be compared. Having any other never hurts.
    ///
    /// An open door may have used a key up, or let a slide run on. An item never hurts either, but
    /// a route with more of them is seldom the cheaper, and looking for one costs more than it
    /// saves.
    telling: Vec<u64>,
    /// Whether some door lets a diagonal step pass once it is open.
    pub doors_are_corners: bool,
    known: Interner<u64>,
    /// For each bag, a hash of its telling bits.
    signatures: Vec<u32>,
    draft: Vec<u64>,
}

impl Bags {
    /// `walls` are those whose breaking is to be remembered.
    pub fn new(mover: &Mover, walls: &[usize], meter: &mut Meter) -> Result<Self, Limit> {
        let Mover { task, terrain, .. } = mover;
        let mut bags = Self::default();
        let mut by_name: BTreeMap<Name, [Vec<usize>; 2]> = BTreeMap::new();
        let has_sites = task.needs.has(Needs::ITEMS | Needs::DOORS);
        let kinds = [TileKind::Item, TileKind::Key, TileKind::Door];
        let most_sites: usize =
            kinds.iter().filter(|_| has_sites).map(|&kind| task.map.count_tiles(kind)).sum();
        meter.claim(4 * size_of::<Site>() * most_sites)?;
        bags.sites.try_reserve(most_sites).map_err(|_| Limit::Memory)?;
        for cell in has_sites.then(|| terrain.cells_with(ITEM | KEY | DOOR)).into_iter().flatten() {
            let tile = task.map.tile(terrain.grid.position(cell));

            meter.work(16)?;
            if tile.item {
                bags.sites.entry(cell).or_default().bits[0] = Some(bags.new_bit(true));
            }
            match (tile.key, tile.ground) {
                (Some(name), _) => by_name.entry(name).or_default()[0].push(cell),
                (_, Ground::Door(name)) => by_name.entry(name).or_default()[1].push(cell),
                _ => {}
            }
        }
        bags.items = bags.bits;
        for (name, [keys, doors]) in by_name {
            let held = task.held.iter().filter(|&&held| held == name).count();
            if !doors.is_empty() && held + keys.len() > 0 {
                bags.add_lock(mover, held, (&keys, &doors), meter)?;
            }
        }
        for &wall in walls {
            let site = Site { bits: [None, Some(bags.new_bit(true))], lock: None };
            bags.sites.insert(wall, site);
        }
        bags.telling.resize(bags.telling.len().max(1), 0);
        bags.draft.resize(bags.telling.len(), 0);
        bags.known.begin(meter)?;
        bags.intern(meter)?;
        Ok(bags)
    }

    /// How many bits a bag has.
    pub fn width(&self) -> u32 {
        self.bits
    }

    /// Units of [`Meter`] work in a look at a whole bag.
    #[inline]
    pub fn work(&self) -> u64 {
        self.telling.len() as u64
    }

    /// How many of the bits are items'.
    pub fn items(&self) -> u32 {
        self.items
    }

    /// The bit that a site needs, if any. Keys must be kept, and among the first 64 bits.
    pub fn key_of(&self, site: Site) -> u64 {
        let lock = site.lock.map(|lock| &self.locks[lock]);
        lock.filter(|lock| lock.held_at_start == 0).map_or(0, |lock| 1 << lock.keys.start)
    }

    /// Whether any two bags can be compared.
    pub fn have_one_signature(&self) -> bool {
        self.telling.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn site(&self, cell: usize) -> Option<Site> {
        self.sites.get(&cell).copied()
    }

    /// Whether entering a site would add to a bag.
    #[inline(always)]
    pub fn gains(&self, bag: Bag, site: Site) -> bool {
        let lacks = |bit: Option<u32>| bit.is_some_and(|bit| !self.has(bag, bit));
        lacks(site.bits[0]) || lacks(site.bits[1])
    }

    /// Whether a door has been opened or a wall broken, as far as a bag tells.
    #[inline]
    pub fn is_open(&self, bag: Bag, door: Site) -> bool {
        door.bits[1].is_some_and(|bit| self.has(bag, bit))
    }

    #[inline]
    pub fn may_enter(&self, bag: Bag, door: Site) -> bool {
        let Some(Lock { held_at_start, keys, spending }) = door.lock.map(|lock| &self.locks[lock])
        else {
            return true;
        };
        self.is_open(bag, door) || held_at_start + self.count(bag, keys) > self.count(bag, spending)
    }

    /// The bag after entering a site.
    #[inline]
    pub fn enter(&mut self, bag: Bag, site: Site, meter: &mut Meter) -> Result<Bag, Limit> {
        if !self.gains(bag, site) {
            return Ok(bag);
        }
        self.draft.copy_from_slice(self.known.key(bag));
        for bit in site.bits.into_iter().flatten() {
            self.draft[bit as usize / 64] |= 1 << (bit % 64);
        }
        self.intern(meter)
    }

    /// A bit for each of the first 64 items that is taken.
    #[inline]
    pub fn first_items(&self, bag: Bag) -> u64 {
        self.known.key(bag)[0]
    }

    #[inline]
    pub fn has_every_item(&self, bag: Bag) -> bool {
        let (whole_words, words) = (self.items as usize / 64, self.known.key(bag));
        words[..whole_words].iter().all(|&word| word == u64::MAX)
            && words.get(whole_words).is_none_or(|word| word.trailing_ones() >= self.items % 64)
    }

    /// Bags that can be compared have the same signature.
    #[inline]
    pub fn signature(&self, bag: Bag) -> u32 {
        self.signatures[bag as usize]
    }

    /// Whether whatever can follow one bag can follow the other.
    #[inline]
    pub fn covers(&self, bag: Bag, other: Bag) -> bool {
        let words = self.known.key(bag).iter().zip(self.known.key(other)).zip(&self.telling);
        bag == other
            || words
                .into_iter()
                .all(|((own, other), telling)| other & !own == 0 && (own ^ other) & telling == 0)
    }

    #[inline]
    fn has(&self, bag: Bag, bit: u32) -> bool {
        self.known.key(bag)[bit as usize / 64] >> (bit % 64) & 1 == 1
    }

    /// How many of some bits a bag has.
    #[inline]
    fn count(&self, bag: Bag, bits: &Range<u32>) -> usize {
        let words = self.known.key(bag);
        let in_word = |index: u32| {
            let from = |bit: u32| u64::MAX.unbounded_shl(bit.saturating_sub(64 * index));
            (words[index as usize] & from(bits.start) & !from(bits.end)).count_ones() as usize
        };
        (bits.start / 64..bits.end.div_ceil(64)).map(in_word).sum()
    }

    fn intern(&mut self, meter: &mut Meter) -> Result<Bag, Limit> {
        meter.work(4 + self.draft.len() as u64)?;
        let (bag, is_new) = self.known.intern(&self.draft, meter)?;
        if is_new {
            self.draft.iter_mut().zip(&self.telling).for_each(|(word, telling)| *word &= telling);
            meter.push(&mut self.signatures, hash_of(&self.draft))?;
        }
        Ok(bag)
    }

    fn new_bit(&mut self, is_telling: bool) -> u32 {
        let bit = self.bits;
        self.bits += 1;
        self.telling.resize(self.bits.div_ceil(64) as usize, 0);
        self.telling[bit as usize / 64] |= u64::from(is_telling) << (bit % 64);
        bit
    }

    fn add_lock(
        &mut self,
        mover: &Mover,
        held_at_start: usize,
        (keys, doors): (&[usize], &[usize]),
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (is_spent, first_key) = (mover.task.keys == Keys::Spent, self.bits);
        // A kept key that is the only one of its name, and an item too, needs no second bit.
        let as_item = match keys {
            [key] if !is_spent => self.sites.get(key).and_then(|site| site.bits[0]),
            _ => None,
        };
        for &key in keys.iter().filter(|_| is_spent || held_at_start == 0 && as_item.is_none()) {
            meter.work(8)?;
            let bit =
                if is_spent || self.bits == first_key { self.new_bit(false) } else { first_key };
            self.sites.entry(key).or_default().bits[1] = Some(bit);
        }
        let first_door = self.bits;
        for &door in doors {
            meter.work(16)?;
            let beside = |way| mover.terrain.words[mover.ahead(door, way)];
            let is_by_ice = Direction::ALL.into_iter().any(|way| beside(way) & ICE != 0);
            let [up, down, left, right] =
                Direction::STRAIGHT.map(|way| beside(way) & (BEDROCK | WALL | PIT) == 0);
            let is_corner = mover.task.corners_matter() && (up || down) && (left || right);
            let is_telling = is_spent || is_by_ice;
            let bit = (is_telling || is_corner).then(|| self.new_bit(is_telling));
            self.doors_are_corners |= is_corner;
            self.sites.insert(door, Site { bits: [None, bit], lock: Some(self.locks.len()) });
        }
        let spending = if is_spent { first_door..self.bits } else { 0..0 };
        let keys = as_item.map_or(first_key..first_door, |bit| bit..bit + 1);
        meter.push(&mut self.locks, Lock { held_at_start, keys, spending })
    }
}
