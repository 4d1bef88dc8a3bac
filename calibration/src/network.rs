//! Runs the small networks that `lessons/` trains.

use std::sync::{Arc, OnceLock};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

thread_local! {
    /// Threads that share layers as small as these mostly wait for each other. So each asker has one of its own.
    static ONE_THREAD: Arc<ThreadPool> = ThreadPool::with_num_threads(1).into();
}

/// A network that is part of the program, and is loaded when it is first asked.
pub struct Network {
    onnx: &'static [u8],
    model: OnceLock<Model>,
}

/// Numbers for each place of a picture: plane by plane, and row by row.
#[derive(Clone, Debug)]
pub struct Planes {
    /// Places in a row.
    pub columns: usize,
    /// Rows in a plane.
    pub rows: usize,
    /// All of them.
    pub values: Vec<f32>,
}

impl Planes {
    /// The numbers that `place` gives for each column and row.
    pub fn from_fn<const DEPTH: usize>(
        columns: usize,
        rows: usize,
        mut place: impl FnMut(usize, usize) -> [f32; DEPTH],
    ) -> Self {
        let mut values = vec![0.0; DEPTH * columns * rows];
        for row in 0..rows {
            for column in 0..columns {
                for (plane, value) in place(column, row).into_iter().enumerate() {
                    values[(plane * rows + row) * columns + column] = value;
                }
            }
        }
        Self { columns, rows, values }
    }

    /// One of the numbers.
    #[inline]
    pub fn at(&self, plane: usize, column: usize, row: usize) -> f32 {
        self.values[(plane * self.rows + row) * self.columns + column]
    }

    /// The first three planes as a picture.
    pub fn picture(&self) -> image::RgbImage {
        let colour = |x: u32, y: u32| [0, 1, 2].map(|plane| self.at(plane, x as usize, y as usize) as u8).into();
        image::RgbImage::from_fn(self.columns as u32, self.rows as u32, colour)
    }
}

impl Network {
    /// The network in this ONNX file.
    pub const fn new(onnx: &'static [u8]) -> Self {
        Self { onnx, model: OnceLock::new() }
    }

    /// Its answer to `question`. A list of numbers comes as planes of one place.
    ///
    /// # Panics
    /// If the file that was built in is no network for a question of this shape.
    pub fn ask(&self, question: Planes) -> Planes {
        let Planes { columns, rows, values } = question;
        let question =
            Value::from_shape([1, values.len() / (columns * rows), rows, columns], values).expect("whole planes");
        let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
        let answer = self.model().run_one(question.into(), Some(options)).expect("a question of its shape");
        let answer = answer.clone().into_shape_vec::<f32, 4>().map_or_else(
            |_| answer.into_shape_vec::<f32, 2>().map(|(_, values)| (1, 1, values)),
            |([_, _, rows, columns], values)| Ok((columns, rows, values)),
        );
        let (columns, rows, values) = answer.expect("an answer in numbers");
        Planes { columns, rows, values }
    }

    /// A thread that waits for the loading takes on other work, which may ask again. So nothing is locked meanwhile.
    fn model(&self) -> &Model {
        self.model.get().unwrap_or_else(|| {
            let model = self.load();
            self.model.get_or_init(|| model)
        })
    }

    fn load(&self) -> Model {
        // Naming the operators leaves all others out of the program.
        let operators = op_registry!(
            Add,
            Cast,
            Concat,
            Conv,
            DepthToSpace,
            Div,
            Flatten,
            Gather,
            Gemm,
            Log,
            Mul,
            ReduceMean,
            LeakyRelu,
            Reshape,
            Resize,
            Shape,
            Slice,
            Sub,
            Transpose,
            Unsqueeze
        );
        ModelOptions::with_ops(operators).load_static_slice(self.onnx).expect("a network that training wrote")
    }
}
