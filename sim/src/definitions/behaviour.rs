//! State machines and squads.

use super::fx;
use crate::schema::Named;
use crate::{Fx, Id, Name, Vec2, choice, record};

record! {
    /// A hierarchical state machine. An enemy is in one state, and also in each of its parents.
    pub struct Behaviour {
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// The state it starts in.
        initial: Id = Id::NONE, [required, refers("behaviour.states")];
        /// How far off it notices a target: the nearest actor of another faction.
        sight: Fx = fx(400), [pixels];
        /// The states, by id.
        states: Named<BehaviourState> = Named::default();
    }

    /// One state. What it leaves out, it takes from its parent.
    pub struct BehaviourState {
        /// The state that it is inside, four deep at most.
        parent: Id = Id::NONE, [refers("behaviour.states")];
        /// For a parent, the child that entering it leads to.
        initial: Id = Id::NONE, [refers("behaviour.states")];
        /// How it moves. With none, it follows its path if it has one, and else stops.
        action: Option<Manoeuvre> = None;
        /// As a multiple of its top speed.
        speed: Option<Fx> = None, [factor];
        /// `chase`: how near it comes. `retreat`: how far it goes. `strafe`, `hover`: how wide it swings.
        distance: Option<Fx> = None, [pixels];
        /// Whether it holds the trigger, aiming at its target if it has one.
        fire: Option<bool> = None;
        /// Whether it turns to its target. Otherwise it faces the way it goes.
        face_target: Option<bool> = None;
        /// Jumps again each time this long has passed.
        jump_every: Option<Fx> = None, [seconds];
        /// Whether it ignores its squad's orders.
        independent: Option<bool> = None;
        /// On entering: jumps.
        jump: bool = false;
        /// On entering: turns round.
        turn: bool = false;
        /// On entering: gives its squad an order.
        call: Option<Order> = None;
        /// On entering: sends a signal to its squad and to the level's rules.
        signal: Id = Id::NONE;
        /// A Lua file that runs while it is in this state.
        script: Id = Id::NONE, [refers("scripts")];
        /// A clip to show in place of the engine's choice.
        animation: Id = Id::NONE, [cosmetic];
        /// The ways out. A parent's come before its child's, and the first that holds is taken.
        transitions: Vec<Transition> = Vec::new(), [most(32)];
    }

    /// A way out of a state, taken when all the sensors that it names hold.
    pub struct Transition {
        /// Where it leads.
        to: Id = Id::NONE, [required, refers("behaviour.states")];
        /// The target is this near, or nearer.
        in_range: Option<Fx> = None, [pixels];
        /// There is no target this near.
        out_of_range: Option<Fx> = None, [pixels];
        /// Whether there is a target with no solid tile in the way.
        line_of_sight: Option<bool> = None;
        /// Whether there is ground to step on in front.
        ground_ahead: Option<bool> = None;
        /// Whether there is a wall just in front.
        wall_ahead: Option<bool> = None;
        /// Whether it stands on something.
        grounded: Option<bool> = None;
        /// It was hurt no longer ago than this.
        damaged_within: Option<Fx> = None, [seconds];
        /// Its health is less than this.
        health_below: Option<i32> = None;
        /// It has been in this state for this long.
        after: Option<Fx> = None, [seconds];
        /// Its squad has just had this signal, or this order.
        signal: Id = Id::NONE;
    }

    /// A group that moves and fights together.
    pub struct Squad {
        /// Words that scripts and queries can ask for.
        tags: Vec<Id> = Vec::new();
        /// Its members. The first who may lead is the leader.
        members: Vec<Member> = Vec::new(), [required, most(256)];
        /// The order that it starts with.
        order: Order = Order::Regroup;
        /// How near to its slot a follower must be to stop hurrying: small for an escort, large for a swarm.
        slack: Fx = fx(4), [pixels];
        /// A hurrying follower's speed, as a multiple of its own.
        hurry: Fx = Fx::ratio(3, 2), [factor];
        /// It breaks formation when the target comes this near to the anchor. With 0 it never does.
        break_range: Fx = Fx::ZERO, [pixels];
        /// The order that it then takes.
        break_order: Order = Order::Attack;
        /// The order that it takes when its leader dies.
        leaderless: Order = Order::Retreat;
        /// How long any other order lasts before it regroups, and then how long it stays together. With 0, orders last.
        rejoin: Fx = fx(3), [seconds];
        /// `flank`: how far to each side of the target it goes.
        flank: Fx = fx(64), [pixels];
    }

    /// One place in a formation.
    pub struct Member {
        /// Who takes it.
        enemy: Id = Id::NONE, [required, refers("enemies")];
        /// From the anchor, for a squad that faces right. The anchor moves with the leader.
        slot: Vec2 = Vec2::ZERO, [unit("px"), range(-4096, 4096)];
    }
}

choice! {
    pub enum Manoeuvre {
        /// Stands still.
        Stop = "stop",
        /// Goes the way it faces.
        Move = "move",
        /// Goes the way it faces, and turns at walls.
        Bounce = "bounce",
        /// Goes the way it faces, and turns at walls and ledges.
        Patrol = "patrol",
        /// Goes toward its target.
        Chase = "chase",
        /// Goes away from its target.
        Retreat = "retreat",
        /// Swings from side to side of the line to its target; a walker paces.
        Strafe = "strafe",
        /// Bobs up and down.
        Hover = "hover",
        /// Gets out of the way of the nearest shot that is coming at it; a walker jumps.
        Dodge = "dodge",
        /// Follows its path.
        Path = "path",
    }

    /// What a squad is doing.
    pub enum Order {
        /// The followers keep their slots, and the leader goes its own way.
        Regroup = "regroup",
        /// All go at the target, firing.
        Attack = "attack",
        /// All go away from the target.
        Retreat = "retreat",
        /// Half go to each side of the target, firing.
        Flank = "flank",
    }

    /// The keys of a [`Transition`].
    pub enum Sensor {
        InRange = "in_range",
        OutOfRange = "out_of_range",
        LineOfSight = "line_of_sight",
        GroundAhead = "ground_ahead",
        WallAhead = "wall_ahead",
        Grounded = "grounded",
        DamagedWithin = "damaged_within",
        HealthBelow = "health_below",
        After = "after",
        Signal = "signal",
    }
}

impl Sensor {
    /// The sensors in the mask of a [`Cause::Sensors`](crate::Cause::Sensors).
    pub fn in_mask(mask: u16) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |sensor| mask & (1 << *sensor as u16) != 0)
    }
}

impl Transition {
    /// A bit for each sensor that it names.
    pub(crate) fn sensors(&self) -> u16 {
        let named = [
            self.in_range.is_some(),
            self.out_of_range.is_some(),
            self.line_of_sight.is_some(),
            self.ground_ahead.is_some(),
            self.wall_ahead.is_some(),
            self.grounded.is_some(),
            self.damaged_within.is_some(),
            self.health_below.is_some(),
            self.after.is_some(),
            self.signal.is_some(),
        ];
        (0..).zip(named).map(|(bit, named)| u16::from(named) << bit).sum()
    }
}

impl Behaviour {
    /// The most states that an enemy is in at once.
    pub const MAX_DEPTH: usize = 4;

    /// A state and then its parents, outward.
    #[inline]
    #[doc(hidden)]
    pub fn lineage(&self, state: Name) -> impl Iterator<Item = (Name, &BehaviourState)> {
        let find =
            |name: Name| if name.is_none() { None } else { Some((name, self.states.get(name)?)) };
        std::iter::successors(find(state), move |(_, state)| find(state.parent.name()))
            .take(Self::MAX_DEPTH)
    }

    /// The innermost state that entering `state` leads to.
    #[doc(hidden)]
    pub fn leaf(&self, mut state: Name) -> Name {
        for _ in 1..Self::MAX_DEPTH {
            match self.states.get(state) {
                Some(found) if found.initial.is_some() => state = found.initial.name(),
                _ => break,
            }
        }
        state
    }
}
