"""The language of claims, such as "DS<D, B>=log(NT+1)" or "VC=1 => RTD<=1": reading one, and judging it from bounds."""
