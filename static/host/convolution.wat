;; One row of a convolution, in WebAssembly's vectors of four floats. convolution.js calls it, and the build assembles it.
;;
;; The page's numpy multiplies one float at a time, and the network is nearly all multiplication. Here four pixels and
;; eight output channels are worked on together. Their 32 sums stay in eight registers from the bias to the result, so
;; each step makes 32 products out of six loads. A larger block would not fit the 16 registers of an x86 processor.
;;
;; Addresses and sizes are in bytes, and every number in memory is a 32-bit float.

(module
  (memory (export "memory") 1)

  (func (export "convolveRow")
    (param $input i32)      ;; the rows that the windows cover, each pixel by pixel and then channel by channel
    (param $inputRow i32)   ;; the size of one of those rows
    (param $side i32)       ;; how many of them there are
    (param $windowRow i32)  ;; the size of what one window covers of one row
    (param $step i32)       ;; from one window to the next
    (param $weights i32)    ;; for each eight output channels: their biases, then their weights for each float of a window
    (param $output i32)     ;; pixel by pixel and then channel by channel
    (param $outputPixel i32) ;; the size of one pixel there, a multiple of eight floats
    (param $width i32)      ;; pixels to write, a multiple of four
    (param $least f32)      ;; smaller results are raised to this

    (local $channel i32)    ;; where in an output pixel the eight channels are
    (local $pixelsLeft i32) (local $rowsLeft i32)
    (local $window i32)     ;; the first of the four windows
    (local $from i32) (local $rowEnd i32) (local $weight i32) (local $to i32)
    (local $twoSteps i32) (local $threeSteps i32)
    (local $value v128) (local $floor v128)
    ;; The weights, and the sums of the pixels 0 to 3, for the lower and the upper four channels.
    (local $low v128) (local $low0 v128) (local $low1 v128) (local $low2 v128) (local $low3 v128)
    (local $high v128) (local $high0 v128) (local $high1 v128) (local $high2 v128) (local $high3 v128)

    (local.set $twoSteps (i32.mul (local.get $step) (i32.const 2)))
    (local.set $threeSteps (i32.mul (local.get $step) (i32.const 3)))
    (local.set $floor (f32x4.splat (local.get $least)))

    ;; Channels are the outer loop, so that their weights stay in the processor's nearest cache for the whole row.
    (loop $eachEightChannels
      (local.set $window (local.get $input))
      (local.set $to (i32.add (local.get $output) (local.get $channel)))
      (local.set $pixelsLeft (local.get $width))

      (loop $eachFourPixels
        ;; Each sum begins as its channel's bias.
        (local.set $low0 (local.tee $low1 (local.tee $low2 (local.tee $low3
          (v128.load (local.get $weights))))))
        (local.set $high0 (local.tee $high1 (local.tee $high2 (local.tee $high3
          (v128.load offset=16 (local.get $weights))))))
        (local.set $weight (i32.add (local.get $weights) (i32.const 32)))
        (local.set $from (local.get $window))
        (local.set $rowsLeft (local.get $side))

        (loop $eachWindowRow
          (local.set $rowEnd (i32.add (local.get $from) (local.get $windowRow)))

          (loop $eachFloat
            (local.set $low (v128.load (local.get $weight)))
            (local.set $high (v128.load offset=16 (local.get $weight)))

            (local.set $value (v128.load32_splat (local.get $from)))
            (local.set $low0 (f32x4.add (local.get $low0) (f32x4.mul (local.get $value) (local.get $low))))
            (local.set $high0 (f32x4.add (local.get $high0) (f32x4.mul (local.get $value) (local.get $high))))

            (local.set $value (v128.load32_splat (i32.add (local.get $from) (local.get $step))))
            (local.set $low1 (f32x4.add (local.get $low1) (f32x4.mul (local.get $value) (local.get $low))))
            (local.set $high1 (f32x4.add (local.get $high1) (f32x4.mul (local.get $value) (local.get $high))))

            (local.set $value (v128.load32_splat (i32.add (local.get $from) (local.get $twoSteps))))
            (local.set $low2 (f32x4.add (local.get $low2) (f32x4.mul (local.get $value) (local.get $low))))
            (local.set $high2 (f32x4.add (local.get $high2) (f32x4.mul (local.get $value) (local.get $high))))

            (local.set $value (v128.load32_splat (i32.add (local.get $from) (local.get $threeSteps))))
            (local.set $low3 (f32x4.add (local.get $low3) (f32x4.mul (local.get $value) (local.get $low))))
            (local.set $high3 (f32x4.add (local.get $high3) (f32x4.mul (local.get $value) (local.get $high))))

            (local.set $weight (i32.add (local.get $weight) (i32.const 32)))
            (local.set $from (i32.add (local.get $from) (i32.const 4)))
            (br_if $eachFloat (i32.ne (local.get $from) (local.get $rowEnd))))

          (local.set $from (i32.add (local.get $from) (i32.sub (local.get $inputRow) (local.get $windowRow))))
          (br_if $eachWindowRow (local.tee $rowsLeft (i32.sub (local.get $rowsLeft) (i32.const 1)))))

        (v128.store (local.get $to) (f32x4.pmax (local.get $low0) (local.get $floor)))
        (v128.store offset=16 (local.get $to) (f32x4.pmax (local.get $high0) (local.get $floor)))
        (local.set $to (i32.add (local.get $to) (local.get $outputPixel)))
        (v128.store (local.get $to) (f32x4.pmax (local.get $low1) (local.get $floor)))
        (v128.store offset=16 (local.get $to) (f32x4.pmax (local.get $high1) (local.get $floor)))
        (local.set $to (i32.add (local.get $to) (local.get $outputPixel)))
        (v128.store (local.get $to) (f32x4.pmax (local.get $low2) (local.get $floor)))
        (v128.store offset=16 (local.get $to) (f32x4.pmax (local.get $high2) (local.get $floor)))
        (local.set $to (i32.add (local.get $to) (local.get $outputPixel)))
        (v128.store (local.get $to) (f32x4.pmax (local.get $low3) (local.get $floor)))
        (v128.store offset=16 (local.get $to) (f32x4.pmax (local.get $high3) (local.get $floor)))
        (local.set $to (i32.add (local.get $to) (local.get $outputPixel)))

        (local.set $window (i32.add (local.get $window) (i32.mul (local.get $step) (i32.const 4))))
        (br_if $eachFourPixels (local.tee $pixelsLeft (i32.sub (local.get $pixelsLeft) (i32.const 4)))))

      ;; The last window ended where the next channels' biases begin.
      (local.set $weights (local.get $weight))
      (local.set $channel (i32.add (local.get $channel) (i32.const 32)))
      (br_if $eachEightChannels (i32.ne (local.get $channel) (local.get $outputPixel))))))
