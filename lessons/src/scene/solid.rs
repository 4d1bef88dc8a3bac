//! Things that stand up from the board, and where rays meet them. z is the height above the board.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::coat::Coat;

/// No ray here is level, so each is known by where it is at z = 0 and how far it goes aside for each centimetre up.
#[derive(Clone, Copy)]
pub struct Ray {
    pub foot: Vec2,
    pub slope: Vec2,
}

impl Ray {
    pub fn through(place: Vec3, slope: Vec2) -> Self {
        Self { foot: place.xy() - slope * place.z, slope }
    }

    pub fn at(&self, z: f32) -> Vec3 {
        (self.foot + self.slope * z).extend(z)
    }
}

#[derive(Clone)]
pub enum Body {
    /// Radius and height, from the foot up the outside and in to the axis. It bulges two to five times round by `lumps`.
    Turned {
        profile: Vec<Vec2>,
        lumps: [Vec2; 4],
    },
    Limb {
        from: Vec3,
        to: Vec3,
        radius: f32,
    },
    Block {
        way: Vec2,
        half: Vec2,
    },
}

#[derive(Clone)]
pub struct Solid<'a> {
    pub body: Body,
    pub coat: Coat<'a>,
    /// The upright cylinder that holds it.
    pub centre: Vec2,
    pub radius: f32,
    pub heights: [f32; 2],
    /// The number of the piece that it is a part of.
    pub piece: Option<usize>,
}

impl<'a> Solid<'a> {
    pub fn turned(centre: Vec2, base: f32, profile: &[Vec2], lumps: [Vec2; 4], coat: Coat<'a>) -> Self {
        let widest = profile.iter().fold(Vec2::ZERO, |most, &ring| most.max(ring));
        let radius = widest.x * (1.0 + lumps.iter().map(|lump| lump.length()).sum::<f32>());
        let body = Body::Turned { profile: profile.iter().map(|&ring| ring + vec2(0.0, base)).collect(), lumps };
        Self { body, coat, centre, radius, heights: [base, base + widest.y], piece: None }
    }

    pub fn limb(from: Vec3, to: Vec3, radius: f32, coat: Coat<'a>) -> Self {
        let (centre, heights) = (from.xy().midpoint(to.xy()), [from.z.min(to.z) - radius, from.z.max(to.z) + radius]);
        Self {
            body: Body::Limb { from, to, radius },
            coat,
            centre,
            radius: radius + centre.distance(from.xy()),
            heights,
            piece: None,
        }
    }

    pub fn block(centre: Vec2, way: Vec2, half: Vec2, heights: [f32; 2], coat: Coat<'a>) -> Self {
        Self { body: Body::Block { way, half }, coat, centre, radius: half.length(), heights, piece: None }
    }

    /// Whether `ray` comes within `margin` of it.
    pub fn is_near(&self, ray: Ray, margin: f32) -> bool {
        let z = (self.centre - ray.foot).dot(ray.slope) / ray.slope.length_squared().max(1e-9);
        ray.at(z.max(self.heights[0]).min(self.heights[1])).xy().distance_squared(self.centre)
            < (self.radius + margin).powi(2)
    }

    /// How far `place` is from it along the board, roughly.
    pub fn aside(&self, place: Vec2) -> f32 {
        match self.body {
            Body::Block { way, half } => (vec2(way.x, -way.y).rotate(place - self.centre).abs() - half).max_element(),
            _ => place.distance(self.centre) - self.radius,
        }
    }

    /// Its lumps differ from ray to ray, so it would shade itself wrongly.
    pub fn is_lumpy(&self) -> bool {
        matches!(self.body, Body::Turned { lumps, .. } if lumps[0] != Vec2::ZERO)
    }

    /// The highest z at which `ray` meets it, and the way that it faces there.
    pub fn hit(&self, ray: Ray) -> Option<(f32, Vec3)> {
        if !self.is_near(ray, 0.0) {
            return None;
        }
        let from_axis = Ray { foot: ray.foot - self.centre, ..ray };
        match &self.body {
            Body::Turned { profile, lumps } => turned(from_axis, profile, bulge(from_axis, self.heights, lumps)),
            Body::Limb { from, to, radius } => limb(ray, *from, *to, *radius),
            Body::Block { way, half } => block(from_axis, *way, *half, self.heights),
        }
    }
}

/// How much wider a lumpy thing is on the side where `ray` passes it.
fn bulge(ray: Ray, [low, high]: [f32; 2], lumps: &[Vec2; 4]) -> f32 {
    let way = ray.at(low.midpoint(high)).xy().normalize_or_zero();
    let turns = std::iter::successors(Some(way.rotate(way)), |turn| Some(turn.rotate(way)));
    1.0 + turns.zip(lumps).map(|(turn, lump)| turn.dot(*lump)).sum::<f32>()
}

/// The roots of a z² + 2 b z + c, the higher first.
fn roots(a: f32, b: f32, c: f32) -> Option<[f32; 2]> {
    let square = b * b - a * c;
    (square >= 0.0).then(|| {
        let q = -(b + square.sqrt().copysign(b));
        let (first, second) = (q / a, c / q);
        [first.max(second), first.min(second)]
    })
}

fn turned(ray: Ray, profile: &[Vec2], bulge: f32) -> Option<(f32, Vec3)> {
    let (foot, slope) = (ray.foot / bulge, ray.slope / bulge);
    let mut best: Option<(f32, usize, f32)> = None;
    for (index, ends) in profile.windows(2).enumerate() {
        let (start, rise) = (foot + slope * ends[0].y, ends[1] - ends[0]);
        // Along the band from one ring to the next, from 0 to 1.
        let run = slope * rise.y;
        let shares = roots(
            run.length_squared() - rise.x * rise.x,
            start.dot(run) - ends[0].x * rise.x,
            start.length_squared() - ends[0].x * ends[0].x,
        );
        for share in shares.into_iter().flatten().filter(|share| (0.0..=1.0).contains(share)) {
            let z = ends[0].y + rise.y * share;
            if best.is_none_or(|best| z > best.0) {
                best = Some((z, index, share));
            }
        }
    }
    let (z, band, share) = best?;
    let facing = |band: usize| {
        profile.get(band).zip(profile.get(band.wrapping_add(1))).map(|(&a, &b)| -(b - a).perp().normalize_or_zero())
    };
    let own = facing(band)?;
    let next = facing(if share < 0.5 { band.wrapping_sub(1) } else { band + 1 }).filter(|next| next.dot(own) > 0.78);
    let normal = next.map_or(own, |next| own.lerp(next, (share - 0.5).abs()).normalize());
    Some((z, (ray.at(z).xy().normalize_or_zero() * normal.x).extend(normal.y)))
}

fn limb(ray: Ray, from: Vec3, to: Vec3, radius: f32) -> Option<(f32, Vec3)> {
    let (way, axis) = (ray.slope.extend(1.0), (to - from).normalize_or_zero());
    let highest = |start: Vec3, way: Vec3| {
        Some(roots(way.length_squared(), start.dot(way), start.length_squared() - radius * radius)?[0])
    };
    let start = ray.at(from.z) - from;
    let z = from.z + highest(start - axis * start.dot(axis), way - axis * way.dot(axis))?;
    let along = (ray.at(z) - from).dot(axis);
    let nearest = from + axis * along.clamp(0.0, from.distance(to));
    let z = if along > 0.0 && along < from.distance(to) {
        z
    } else {
        nearest.z + highest(ray.at(nearest.z) - nearest, way)?
    };
    Some((z, (ray.at(z) - nearest) / radius))
}

fn block(ray: Ray, way: Vec2, half: Vec2, [mut low, mut high]: [f32; 2]) -> Option<(f32, Vec3)> {
    let mut normal = Vec3::Z;
    for (axis, half) in [(way, half.x), (way.perp(), half.y)] {
        let (at, slope) = (ray.foot.dot(axis), ray.slope.dot(axis) + 1e-7);
        let (leaves, enters) = ((half.copysign(slope) - at) / slope, (-half.copysign(slope) - at) / slope);
        if leaves < high {
            (high, normal) = (leaves, (axis * slope.signum()).extend(0.0));
        }
        low = low.max(enters);
    }
    (low < high).then_some((high, normal))
}
