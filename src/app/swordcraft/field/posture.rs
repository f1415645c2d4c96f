//! Keyframes for a weapon through a blow. They are for a right-hander, and are mirrored for a left-hander.

use bevy::prelude::*;

use crate::games::swordcraft::model::{ESTIMATES, Weapon};

/// Ticks from the start of the wind-up until the blow lands.
pub const WIND_UP_TICKS: f32 = 4.5;
/// Ticks from the blow until the fighter is back on guard.
pub const RECOVERY_TICKS: f32 = 4.0;
/// Ticks of the forward swing, which is the last part of the wind-up.
const SWING_TICKS: f32 = 1.5;

#[derive(Debug, Clone, Copy)]
pub struct WeaponPose {
    /// Position of the weapon hand, in metres from the feet.
    pub hand: Vec3,
    /// Degrees that the weapon is tipped forward from upright.
    pub tip: f32,
    /// Metres that the whole body is thrown forward.
    pub lunge: f32,
}

const fn posture(x: f32, y: f32, z: f32, tip: f32, lunge: f32) -> WeaponPose {
    WeaponPose { hand: Vec3::new(x, y, z), tip, lunge }
}

/// A sword's keyframes: at ease, on guard, wound up, and striking. The other weapons' are in the same order.
const SWORD: [WeaponPose; 4] = [
    posture(0.33, 1.0, -0.22, 28.0, 0.0),
    posture(0.33, 1.25, -0.3, 30.0, 0.0),
    posture(0.36, 1.75, 0.02, -50.0, -0.05),
    posture(0.24, 1.3, -0.55, 92.0, 0.16),
];
const TWO_HANDER: [WeaponPose; 4] = [
    posture(0.2, 1.2, -0.27, -18.0, 0.0),
    posture(0.14, 1.22, -0.38, 38.0, 0.0),
    posture(0.2, 1.8, -0.1, -45.0, -0.06),
    posture(0.06, 1.25, -0.55, 90.0, 0.2),
];
const POLEARM: [WeaponPose; 4] = [
    posture(0.3, 1.0, -0.2, 8.0, 0.0),
    posture(0.28, 1.38, 0.05, 84.0, 0.0),
    posture(0.28, 1.45, 0.3, 85.0, -0.06),
    posture(0.24, 1.42, -0.35, 93.0, 0.25),
];

impl WeaponPose {
    /// `alert` runs from 0, at ease, to 1, on guard. `blow` is the ticks since a blow, negative before it lands.
    pub fn of(weapon: Weapon, alert: f32, blow: Option<f32>) -> Self {
        let [at_ease, guard, wound_up, striking] = match weapon {
            Weapon::TwoHander => TWO_HANDER,
            _ if ESTIMATES.weapons[weapon].strikes_past => POLEARM,
            _ => SWORD,
        };
        let ready = at_ease.towards(guard, alert);
        match blow {
            Some(since) if since < -SWING_TICKS => {
                ready.towards(wound_up, (since + WIND_UP_TICKS) / (WIND_UP_TICKS - SWING_TICKS))
            }
            Some(since) if since < 0.0 => wound_up.towards(striking, 1.0 + since / SWING_TICKS),
            Some(since) => striking.towards(ready, since / RECOVERY_TICKS),
            None => ready,
        }
    }

    fn towards(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let eased = share * share * (3.0 - 2.0 * share);
        Self {
            hand: self.hand.lerp(other.hand, eased),
            tip: self.tip.lerp(other.tip, eased),
            lunge: self.lunge.lerp(other.lunge, eased),
        }
    }

    /// The weapon's transform. `sign` is 1 for the right hand and -1 for the left, and `aside` is the yaw in radians.
    pub fn grip(self, sign: f32, aside: f32) -> Transform {
        let turn = Quat::from_rotation_y(aside) * Quat::from_rotation_x(-self.tip.to_radians());
        Transform::from_translation(self.hand * Vec3::new(sign, 1.0, 1.0)).with_rotation(turn)
    }
}
