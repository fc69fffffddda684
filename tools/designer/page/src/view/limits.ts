/** The least and the most that a setting takes, from a control or from a link. */
export const settingLimits = {
  seaLevel: [0, 1],
  relief: [0, 100],
  erosion: [0, 100000],
  cut: [0, 1],
  radius: [1e-6, 1e12],
  nyquist: [0.01, 1000],
} satisfies Record<string, [least: number, most: number]>;
