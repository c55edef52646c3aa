//! Columns and pictures through which the frame shows. Each pixel is read, mixed and written back.

use sector0_art::{Blend, Picture};
use sector0_math::Fixed;

use super::{ColumnParams, PictureColumns, PictureRows, Raster};
use crate::rows::Rows;

impl Raster<'_> {
    /// Draws a post, which is opaque if there is no `blend`.
    #[inline(always)]
    pub fn post(
        &mut self,
        x: usize,
        rows: Rows,
        params: ColumnParams<'_>,
        light_row: u8,
        blend: Option<&Blend>,
    ) {
        match blend {
            None => self.column(x, rows, params, light_row),
            Some(blend) => self.translucent_post(x, rows, params, light_row, blend),
        }
    }

    /// Draws a picture through a window for each column that it is spread over.
    #[inline(never)]
    pub fn translucent_picture(
        &mut self,
        picture: &Picture,
        (down, across): (&PictureRows, &PictureColumns),
        windows: &[Rows],
        light_row: u8,
        blend: Option<&Blend>,
    ) {
        for (x, window, column) in across.through(windows) {
            for (rows, params) in picture.column(column).filter_map(|post| down.place(window, post))
            {
                self.post(x, rows, params, light_row, blend);
            }
        }
    }

    #[inline(never)]
    fn translucent_post(
        &mut self,
        x: usize,
        rows: Rows,
        params: ColumnParams<'_>,
        light_row: u8,
        blend: &Blend,
    ) {
        if self.probe.is_some() {
            self.report_column(x, rows);
        }
        let (ColumnParams { texels, at: Fixed(mut at), step }, light) =
            (params, &self.light[usize::from(light_row)].0);
        let Some(last) = texels.last() else { return };
        for row in &mut self.frame.0[rows.range()] {
            let texel = texels.get(at as usize >> 16).unwrap_or(last);
            row[x] = blend.mix(row[x], light[usize::from(*texel)]);
            at += step.0;
        }
    }
}
